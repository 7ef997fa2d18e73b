"""What every cursor can be told, and what it may answer."""

from typing import NamedTuple

from ddd_tui.engine import Colour, Move, Roll
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.pages.blocks.common import Offer


class Answer(NamedTuple):
    """What a cursor gives when the player has decided: a step, or a question's option."""

    value: Move | Roll | Offer


class LaneTarget(NamedTuple):
    """The mouse's target for a lane."""

    number: int


class Control(NamedTuple):
    """A button for the mouse that does what a key does: `confirm`, `back` or `swap`."""

    name: str


CONFIRM, BACK, SWAP = Control("confirm"), Control("back"), Control("swap")


class Cursor:
    """How far a player has got with one decision. Input gives a new cursor, or an `Answer`.

    This base ignores everything, and each kind answers to the input that makes sense for it.
    """

    @property
    def shown(self) -> Outcome | None:
        """The placement to preview on the board."""
        return None

    @property
    def in_hand(self) -> tuple[Colour, ...]:
        """The dice to show as taken from the pool."""
        return ()

    @property
    def ready(self) -> bool:
        """Whether an answer that is made in steps is whole, and only waits to be confirmed."""
        return False

    @property
    def at_one_click(self) -> bool:
        """Whether a single click can answer it."""
        return False

    def step(self, across: int, down: int) -> "Cursor":
        return self

    def type(self, character: str) -> "Cursor | Answer":
        return self

    def back(self) -> "Cursor":
        return self

    def confirm(self) -> "Cursor | Answer":
        return self

    def point(self, target: object, clicked: bool) -> "Cursor | Answer":
        if clicked and target == CONFIRM:
            return self.confirm()
        return self.back() if clicked and target == BACK else self
