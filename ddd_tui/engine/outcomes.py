"""What a move would do, worked out once so that no screen has to know a rule."""

from typing import NamedTuple

from ddd_tui.engine.dice import Colour
from ddd_tui.engine.position import Position
from ddd_tui.engine.rules import advanced, apply
from ddd_tui.engine.steps import Move, Place


class Outcome(NamedTuple):
    """A legal move and its effects. Only a placement has effects."""

    move: Move
    space: int = 0
    """Where the leading die lands."""
    to_go: int = 0
    freed: tuple[Colour, ...] = ()
    """The dice that stood on the lane, and go to the pool."""
    home: Colour | None = None
    place: int = 0
    """The place, from 1, that the colour coming home takes."""
    winner: int | None = None
    """The player for whom this move decides the game."""
    gift: bool = False
    """Whether the colour coming home is not the mover's."""


def outcome(position: Position, move: Move) -> Outcome:
    if not isinstance(move, Place):
        return Outcome(move)
    before = position.lane(move.lane)
    lane, freed = advanced(before, move), tuple(die.colour for die in before.dice)
    if to_go := position.to_go(lane):
        return Outcome(move, lane.space, to_go, freed)
    after = apply(position, move)
    home = after.places[-1]
    return Outcome(
        move,
        lane.space,
        freed=freed,
        home=home,
        place=len(after.places),
        winner=after.winner if position.winner is None else None,
        gift=position.seating.seat_of(home) != position.mover,
    )
