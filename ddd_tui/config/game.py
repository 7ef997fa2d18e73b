"""What a player chooses before a game."""

from dataclasses import dataclass

from ddd_tui.engine import Player, Seating
from ddd_tui.engine.position import STANDARD_LENGTH

DEFAULT_LEVEL = "heuristic"
"""Of commands."""
DEFAULT_HORSE = "ladder5"
"""Of menus, which offer only the ladder's horses."""
LONGEST_NAME = 16
MATCH_TARGETS = (1, 2, 3, 5, 7)


@dataclass(frozen=True, slots=True)
class GameConfig:
    """A game to set up. `players` includes the phantoms; the order is drawn by lot later."""

    seating: Seating
    players: tuple[Player, ...]
    length: int = STANDARD_LENGTH
    target: int = 1
    """The wins that take the match."""
    real_dice: bool = False
