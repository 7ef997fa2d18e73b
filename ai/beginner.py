"""The `beginner` level: plays as people do in their first games.

It likes to roll its own dice and to see them far ahead, which spends them and opens the finish to
whoever moves next. Now and then it stops to think.
"""

from collections.abc import Sequence

from ai import heuristic
from ai.whim import whim
from ddd_tui.engine import Move, Place, Position, Take

THOUGHTFUL = 0.05
"""The share of its decisions that it makes like `heuristic`."""


def choose(position: Position, moves: Sequence[Move]) -> Move:
    mood = whim(position)
    if mood.random() < THOUGHTFUL:
        return heuristic.choose(position, moves)
    return max(moves, key=lambda move: _appeal(position, move) + mood.random())


def _appeal(position: Position, move: Move) -> float:
    seat_of, mover = position.seating.seat_of, position.mover
    if isinstance(move, Take):
        return 0.3 * sum(seat_of(colour) == mover for colour in move.colours)
    assert isinstance(move, Place)
    mine = seat_of(move.lead.colour) == mover
    to_go = position.to_go(position.lane(move.lane))
    if to_go == 1:
        return 10 if mine else -10  # even a beginner sees who comes home
    return 1 + 1 / to_go if mine else 0
