"""What a player chooses before a game, and what they keep from one game to the next."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ddd_tui.engine import Player, Seating
from ddd_tui.engine.position import STANDARD_LENGTH

DEFAULT_LEVEL = "heuristic"
LONGEST_NAME = 16
MATCH_TARGETS = (1, 2, 3, 5, 7)


@dataclass(frozen=True, slots=True)
class Plan:
    """A game to set up. `players` includes the phantoms; the order is drawn by lot later."""

    seating: Seating
    players: tuple[Player, ...]
    length: int = STANDARD_LENGTH
    target: int = 1
    """The wins that take the match."""
    real_dice: bool = False


class Speed(StrEnum):
    OFF = auto()
    FAST = auto()
    NORMAL = auto()
    SLOW = auto()


class Characters(StrEnum):
    AUTO = auto()
    UNICODE = auto()
    ASCII = auto()


@dataclass(frozen=True, slots=True)
class Settings:
    level: str = DEFAULT_LEVEL
    """The opponent in a quick game."""
    speed: Speed = Speed.NORMAL
    theme: str = "dark"
    characters: Characters = Characters.AUTO
    language: str = "auto"
    mouse: bool = True
    bell: bool = False
    muted: bool = False
    """Whether the chat at a shared table is hidden."""
    chances: bool = False
    tutor: bool = False
    welcomed: bool = False
    """Whether the tutorial has been offered."""
    plan: Plan | None = None
    """The last game that was set up."""
