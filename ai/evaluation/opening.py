"""Evaluates round 1, in which only the numbers rolled onto the start spaces matter."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ai.evaluation.races import Evaluate, Outlooks, Races
from ai.evaluation.turn import TurnTree
from ddd_tui.engine import Die, Lane, Position, Seating
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.engine.position import LANES

_Pattern = tuple[int, ...]
"""The colours' numbers in turn order, renamed 1, 2, 3 as they first appear."""


def outlook(position: Position, evaluate: Evaluate) -> Outlooks:
    """The mean, by prize and side, over all the ways that round 1 can still go."""
    rolled = dict(die for lane in position.lanes for die in lane.dice) | dict(position.roll)
    numbers = [rolled[colour] for colour in position.seating.order if colour in rolled]
    names = list(dict.fromkeys(numbers))
    pattern = tuple(names.index(number) + 1 for number in numbers)
    return _outlooks(position.seating, position.length, evaluate)[pattern]


@lru_cache(maxsize=64)
def _outlooks(seating: Seating, length: int, evaluate: Evaluate) -> dict[_Pattern, Outlooks]:
    patterns: list[list[_Pattern]] = [[()]]
    for _ in seating.order:
        patterns.append(sorted({after for before in patterns[-1] for after in _rolls(before)}))
    whole = patterns.pop()
    races = Races.of([_round_two(seating, length, pattern) for pattern in whole])
    _, at_start = TurnTree(races, evaluate).best_picks()
    outlooks = dict(zip(whole, at_start.transpose(2, 0, 1), strict=True))
    for shorter in reversed(patterns):
        for pattern in shorter:
            outlooks[pattern] = np.mean([outlooks[after] for after in _rolls(pattern)], axis=0)
    return outlooks


def _rolls(pattern: _Pattern) -> Iterator[_Pattern]:
    """The pattern after each of the next die's six numbers."""
    fresh = max(pattern, default=0) + 1
    return ((*pattern, min(number, fresh)) for number in NUMBERS)


def _round_two(seating: Seating, length: int, pattern: _Pattern) -> Position:
    lanes = [Lane(0, (die,)) for die in map(Die, seating.order, pattern)]
    lanes += [Lane()] * (len(LANES) - len(lanes))
    return Position.opening(seating, length)._replace(lanes=tuple(lanes), turns=len(pattern))
