"""The turns in which a game swung most."""

from itertools import pairwise
from typing import NamedTuple

from ai.findings import Review

_LEAST_SWING = 0.1
_MOST = 3


class TurningPoint(NamedTuple):
    """A seat's chance before and after a turn, which is counted from 1."""

    turn: int
    seat: int
    before: float
    after: float


def turning_points(review: Review, seat: int | None) -> list[TurningPoint]:
    """For this seat, or else for whoever gained most. In the order of play."""
    points = []
    for turn, (before, after) in enumerate(pairwise(review.chart), start=1):
        gainer = max(range(len(after)), key=lambda each: after[each] - before[each])
        whose = gainer if seat is None else seat
        if abs(after[whose] - before[whose]) >= _LEAST_SWING:
            points.append(TurningPoint(turn, whose, before[whose], after[whose]))
    return sorted(sorted(points, key=lambda point: -abs(point.after - point.before))[:_MOST])
