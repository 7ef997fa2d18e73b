"""Who plays which colours, and in what order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ddd_tui.engine.dice import COLOURS, Colour
from ddd_tui.engine.errors import Fault, RuleError


class Shape(NamedTuple):
    """How the colours in play are shared out."""

    each: int
    phantoms: int = 0
    neutrals: int = 0


# The seven seatings, by players and colours in play.
SHAPES = {
    (2, 6): Shape(each=3),
    (3, 6): Shape(each=2),
    (4, 5): Shape(each=1, phantoms=1),
    (4, 6): Shape(each=1, phantoms=2),
    (5, 5): Shape(each=1),
    (5, 6): Shape(each=1, neutrals=1),
    (6, 6): Shape(each=1),
}


@dataclass(frozen=True, slots=True)
class Seating:
    """One of the seven seatings; any other raises `RuleError`.

    `seats` has each player's colours. Phantoms have seat numbers too, after the players'.
    """

    order: tuple[Colour, ...]
    seats: tuple[tuple[Colour, ...], ...]
    phantoms: tuple[Colour, ...] = ()
    neutral: Colour | None = None
    _seat_of: dict[Colour, int] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        seat_of = {colour: seat for seat, colours in enumerate(self.sides) for colour in colours}
        object.__setattr__(self, "_seat_of", seat_of)
        self._check_colours()
        self._check_shape()
        self._check_order()

    @classmethod
    def standard(
        cls, players: int, colours: int = 6, palette: Sequence[Colour] = COLOURS
    ) -> "Seating":
        """Deal the palette's colours round the table, with seat 0 to start."""
        shape = SHAPES.get((players, colours))
        if shape is None:
            raise RuleError(Fault.BAD_SEATING)
        order = tuple(palette[:colours])
        dealt = players * shape.each
        return cls(
            order=order,
            seats=tuple(order[seat:dealt:players] for seat in range(players)),
            phantoms=order[dealt : dealt + shape.phantoms],
            neutral=order[-1] if shape.neutrals else None,
        )

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def sides(self) -> tuple[tuple[Colour, ...], ...]:
        """The colours of everyone who takes turns, by seat number: players, then phantoms."""
        return self.seats + tuple((colour,) for colour in self.phantoms)

    @property
    def lineup(self) -> tuple[int, ...]:
        """The players' seats in the order of their first turns."""
        owners = (self.owner(colour) for colour in self.order)
        return tuple(dict.fromkeys(seat for seat in owners if seat is not None))

    def seat_of(self, colour: Colour) -> int | None:
        """The player or phantom who plays the colour."""
        return self._seat_of.get(colour)

    def owner(self, colour: Colour) -> int | None:
        """The player who wins with the colour: nobody for a phantom or the neutral colour."""
        seat = self._seat_of.get(colour)
        return seat if seat is not None and seat < len(self.seats) else None

    def lined_up(self, lineup: Sequence[int]) -> "Seating":
        """The same seats with the players in this order, and the others after them."""
        rounds = zip(*(self.seats[seat] for seat in lineup), strict=True)
        order = (*(colour for colours in rounds for colour in colours), *self._unowned)
        return Seating(order, self.seats, self.phantoms, self.neutral)

    def rotated(self, by: int = 1) -> "Seating":
        """The same seats, with the first turn moved on by `by` players."""
        by %= self.players
        return self.lined_up(self.lineup[by:] + self.lineup[:by])

    @property
    def _unowned(self) -> tuple[Colour, ...]:
        return self.phantoms + ((self.neutral,) if self.neutral else ())

    def _check_colours(self) -> None:
        seated = (*(colour for colours in self.seats for colour in colours), *self._unowned)
        for colour in COLOURS:
            if self.order.count(colour) > 1 or seated.count(colour) > 1:
                raise RuleError(Fault.COLOUR_TWICE, colour=colour)
            if colour in self.order and colour not in seated:
                raise RuleError(Fault.COLOUR_UNSEATED, colour=colour)
            if colour in seated and colour not in self.order:
                raise RuleError(Fault.COLOUR_NOT_IN_ORDER, colour=colour)

    def _check_shape(self) -> None:
        shapes = {
            Shape(len(colours), len(self.phantoms), self.neutral is not None)
            for colours in self.seats
        }
        if shapes != {SHAPES.get((self.players, len(self.order)))}:
            raise RuleError(Fault.BAD_SEATING)

    def _check_order(self) -> None:
        if self.neutral and self.order[-1] != self.neutral:
            raise RuleError(Fault.NEUTRAL_NOT_LAST)
        turns = tuple(seat for seat in map(self.owner, self.order) if seat is not None)
        if turns != self.lineup * len(self.seats[0]):
            raise RuleError(Fault.NOT_ALTERNATING)
