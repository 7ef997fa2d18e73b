"""What any screen can tell the app."""

from dataclasses import dataclass

from textual.message import Message

from ddd_tui.bus.saves import Saved
from ddd_tui.config.game import GameConfig
from ddd_tui.training.ladder import Rung


class GameBegan(Message):
    """The player has come to a game, by whichever way."""


@dataclass
class PlayInstead(Message):
    """Close every screen but the menu, and play this game."""

    game: GameConfig | Saved


@dataclass
class LessonInstead(Message):
    """Close every screen but the menu, and open the ladder at this horse's lesson."""

    rung: Rung
