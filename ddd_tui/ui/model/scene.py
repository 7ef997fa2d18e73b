"""One frame of the game screen: all that its widgets need to know."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ddd_tui.bus.updates import Happened
from ddd_tui.bus.view import Turn, View
from ddd_tui.engine import Colour, Die
from ddd_tui.text import Translator
from ddd_tui.text.narrator import Narrator
from ddd_tui.ui.model.cursors import Cursor


class Moving(Enum):
    """The kinds of animation: dice that roll, dice that go to a lane, and confetti."""

    TUMBLE = auto()
    SLIDE = auto()
    CHEER = auto()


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
class Scene:
    """A view of the game as one screen shows it: for these seats, with a cursor or in motion."""

    view: View
    seats: frozenset[int]
    happened: Happened = Happened.SHOWN
    cursor: Cursor | None = None
    motion: Motion | None = None
    note: Note | None = None
    recent: bool = False
    """Whether the last turn is still being shown, though the view has passed on to the next."""
    away: frozenset[int] = frozenset()
    """At a shared table, the seats whose people are not there."""
    answered: bool = False
    """Whether the player's step has been sent, and the table has yet to show it."""

    @property
    def last_turn(self) -> Turn | None:
        return self.view.turns[-1] if self.view.turns else None

    @property
    def shown_turn(self) -> Turn | None:
        return self.last_turn if self.recent else None

    @property
    def actor(self) -> int | None:
        """Whose turn is on the screen."""
        return self.shown_turn.seat if self.shown_turn else self.view.position.mover

    @property
    def viewer(self) -> int | None:
        """Whose dice are marked. At a shared keyboard, that passes with the turn."""
        if len(self.seats) == 1:
            return next(iter(self.seats))
        return self.actor if self.actor in self.seats else None

    @property
    def own(self) -> frozenset[Colour]:
        sides = self.view.position.seating.sides
        return frozenset(() if self.viewer is None else sides[self.viewer])

    def is_cause_to_cheer(self, seat: int | None) -> bool:
        """Whether this seat's success is the player's own, or there are only onlookers."""
        return seat is not None and (seat in self.seats or not self.seats)

    def moving(self, kind: Moving) -> Motion | None:
        return self.motion if self.motion and self.motion.kind is kind else None

    def narrator(self, say: Translator) -> Narrator:
        return Narrator(say, self.view, self.seats)
