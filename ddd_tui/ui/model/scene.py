"""One frame of the game screen: all that its widgets need to know."""

from dataclasses import dataclass
from typing import NamedTuple

from ddd_tui.engine import Die
from ddd_tui.pages.blocks.game import Moment, Moving
from ddd_tui.ui.model.cursors import Cursor


class Motion(NamedTuple):
    """A frame of an animation of what has already happened."""

    kind: Moving
    frame: int
    frames: int
    leaving: tuple[Die, ...] = ()
    """The dice that stood on the lane before."""

    @property
    def progress(self) -> float:
        """From 0 to 1, slowing towards the end."""
        return 1 - (1 - (self.frame + 1) / (self.frames + 1)) ** 2


class Note(NamedTuple):
    """A line under the board, in place of the usual commentary."""

    text: str
    pen: str = "danger"
    whole: bool = False
    """Whether the board makes room for it, so that it never has a second page."""


@dataclass(frozen=True)
class Scene(Moment):
    """A moment of the game as one screen shows it: with a cursor, or in motion."""

    cursor: Cursor | None = None
    motion: Motion | None = None
    note: Note | None = None

    def moving(self, kind: Moving) -> Motion | None:
        return self.motion if self.motion and self.motion.kind is kind else None
