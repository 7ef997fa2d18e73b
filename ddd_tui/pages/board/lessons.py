"""The tutorial's game, and what is taught at each moment of it."""

from enum import Enum, auto
from typing import NamedTuple

SCRIPT = """
length: 6
order: RBGYPO
seat: RGP human
seat: BYO beginner

R: R3 @1
B: B5 @2
G: G2 @3
Y: Y4 @4
P: P2 @5
O: O6 @6
R: R5 R1 @2
B: B5 B5 pass
G: G2 G5 @5
Y: Y6 Y6 @6
P: P4 P3 @4
O: O1 O4 @2
R: R4 R2 @2
"""


class When(Enum):
    """The moment of a turn at which a lesson is shown."""

    ROLLED = auto()
    """The game pauses on the roll, with the placement previewed."""
    MOVED = auto()
    """The game pauses after the turn."""
    PICKING = auto()
    PLACING = auto()


class Step(NamedTuple):
    """One step of the tutorial.

    Its text is the message `lesson.<name>`, and `lesson.<name>_again` after another move.
    """

    name: str
    turn: int
    when: When


LESSONS = (
    Step("start", 6, When.MOVED),
    Step("match", 7, When.ROLLED),
    Step("domino", 7, When.MOVED),
    Step("pass", 8, When.MOVED),
    Step("lane", 9, When.PLACING),
    Step("leader", 11, When.PLACING),
    Step("pick", 13, When.PICKING),
    Step("home", 13, When.PLACING),
)
CLOSING = ("won", "spend", "beware")
STEPS = (*(lesson.name for lesson in LESSONS), *CLOSING)


def lesson_at(turn: int, when: When) -> str | None:
    return next((each.name for each in LESSONS if (each.turn, each.when) == (turn, when)), None)
