"""The state of a game at one moment, without its history."""

from enum import Enum, auto
from typing import NamedTuple

from ddd_tui.engine.dice import DICE_A_COLOUR, Colour, Die
from ddd_tui.engine.errors import Fault, RuleError
from ddd_tui.engine.seating import Seating

LANES = range(1, 7)
LENGTHS = range(4, 25, 2)
STANDARD_LENGTH = 12
PLACES = 3


class Lane(NamedTuple):
    """A lane's dice, front die last, and the space of the front die.

    A lane without dice is empty if `space` is 0, and closed if `space` is the finish.
    """

    space: int = 0
    dice: tuple[Die, ...] = ()

    @property
    def front(self) -> Die | None:
        return self.dice[-1] if self.dice else None

    @property
    def closed(self) -> bool:
        return self.space > 0 and not self.dice


class Phase(Enum):
    """What the game is waiting for."""

    TAKE = auto()
    ROLL = auto()
    PLACE = auto()
    OVER = auto()


class Position(NamedTuple):
    """An immutable, hashable position. Begin with `Position.opening` and go on with `apply`."""

    length: int
    seating: Seating
    lanes: tuple[Lane, ...]
    pool: tuple[Colour, ...]
    """The dice off the board, in `RBGYPO` order. Taken dice stay in it until they are placed."""
    turns: int = 0
    """How many turns are complete."""
    places: tuple[Colour, ...] = ()
    taken: tuple[Colour, ...] = ()
    roll: tuple[Die, ...] = ()

    @classmethod
    def opening(cls, seating: Seating, length: int = STANDARD_LENGTH) -> "Position":
        if length not in LENGTHS:
            raise RuleError(Fault.BAD_LENGTH, length=length)
        pool = (seating.neutral,) * (DICE_A_COLOUR - 1) if seating.neutral else ()
        return cls(length, seating, (Lane(),) * len(LANES), pool)

    @property
    def round(self) -> int:
        return self._clock()[0]

    @property
    def colour(self) -> Colour:
        """The colour whose turn it is."""
        return self.seating.order[self._clock()[1]]

    @property
    def mover(self) -> int | None:
        """The seat whose turn it is, or `None` while the neutral colour is set on the start."""
        return self.seating.seat_of(self.colour)

    @property
    def hand(self) -> tuple[Colour, ...]:
        """The dice of this turn: the colour's own in rounds 1 and 2, then those taken."""
        round_ = self.round
        return (self.colour,) * round_ if round_ <= 2 else self.taken

    @property
    def phase(self) -> Phase:
        if self.finished:
            return Phase.OVER
        if self.roll:
            return Phase.PLACE
        return Phase.ROLL if self.taken or self.round <= 2 else Phase.TAKE

    @property
    def finished(self) -> bool:
        return len(self.places) == PLACES

    @property
    def winner(self) -> int | None:
        """The player with the best place. Once there is one, nothing can change it."""
        owners = map(self.seating.owner, self.places)
        return next((seat for seat in owners if seat is not None), None)

    def lane(self, number: int) -> Lane:
        return self.lanes[number - 1]

    def to_go(self, lane: Lane) -> int:
        """How many placements the lane still needs."""
        return (self.length - lane.space) // 2

    def _clock(self) -> tuple[int, int]:
        colours = len(self.seating.order)
        if self.turns < colours:
            return 1, self.turns
        # The neutral colour is last in the order, and drops out after round 1.
        rounds, index = divmod(self.turns - colours, colours - (self.seating.neutral is not None))
        return rounds + 2, index
