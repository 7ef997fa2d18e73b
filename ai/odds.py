"""Counts that a player can make on the board: whose dice are where, and what finishes."""

from collections.abc import Iterable

from ai.turn_order import dice_by_side
from ddd_tui.engine import Colour, Move, Place, Position


def owned(position: Position, seat: int | None, colours: Iterable[Colour]) -> int:
    """How many of these dice are the seat's."""
    return [*map(position.seating.seat_of, colours)].count(seat)


def spare(position: Position, seat: int | None) -> int:
    """The seat's dice that are off the board. From round 3 on, those are in the pool."""
    on_board = (die.colour for lane in position.lanes for die in lane.dice)
    return dice_by_side(position.seating)[0] - owned(position, seat, on_board)


def finishing_numbers(position: Position) -> tuple[int, ...]:
    """The front numbers of the lanes that are one placement from home, sorted."""
    near = (lane.front for lane in position.lanes if position.to_go(lane) == 1)
    return tuple(sorted({front.number for front in near if front}))


def comes_home(position: Position, move: Move) -> Colour | None:
    """The colour that the move brings home, if any."""
    finishes = isinstance(move, Place) and position.to_go(position.lane(move.lane)) == 1
    return move.lead.colour if isinstance(move, Place) and finishes else None
