"""The `beginner` level: plays as people do in their first games.

It never misses its own finish, but it picks dice without a plan, and does not always see that a
placement brings a rival home. It likes its own dice far in front, which opens the finish to
whoever moves next.
"""

from collections.abc import Sequence

from ai.rng import rng_for
from ddd_tui.engine import Move, Place, Position

WATCHFUL = 0.6
"""The probability that it notices when a placement would bring a rival home."""


def choose(position: Position, moves: Sequence[Move]) -> Move:
    rng = rng_for(position)
    watchful = rng.random() < WATCHFUL
    return max(moves, key=lambda move: _appeal(position, move, watchful) + rng.random())


def _appeal(position: Position, move: Move, watchful: bool) -> float:
    if not isinstance(move, Place):
        return 0
    to_go = position.to_go(position.lane(move.lane))
    if position.seating.seat_of(move.lead.colour) == position.mover:
        return 10 if to_go == 1 else 1 + 1 / to_go
    return -10 if to_go == 1 and watchful else 0
