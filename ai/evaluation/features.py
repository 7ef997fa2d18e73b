"""A network's inputs: small counts that stay the same if lanes or die numbers are permuted.

Sides are listed as they will move, the mover first and the neutral colour last.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.evaluation.races import NOBODY, Races, Small

SIDES = {2: 2, 3: 3, 5: 6, 6: 6}
"""The sides that a network is built for, by the sides in the game. A missing one is all zeros."""

_Rows = NDArray[Any]


def lineup(races: Races) -> list[int]:
    """The sides in the order that a network sees them."""
    queue = races.turn_order.queue
    return [*queue, *range(len(queue), races.held.shape[1])]


def features(races: Races) -> Small:
    """The input matrix, with a row for each feature and a column for each race."""
    order = lineup(races)
    bits = (np.int8(1) << races.number) & ~np.int8(1)
    finishing = _union(bits * (races.to_go == 1))
    by_side = np.stack(list(_side_rows(races, order, bits, finishing)), dtype=np.int8)
    missing = np.zeros(((SIDES[len(order)] - len(order)) * len(by_side), races.size), np.int8)
    rows = [by_side.swapaxes(0, 1).reshape(-1, races.size), missing]
    rows += map(np.atleast_2d, _board_rows(races, bits, finishing))
    return np.concatenate(rows, dtype=np.int8, casting="unsafe")


def _side_rows(races: Races, order: list[int], bits: Small, finishing: Small) -> Iterator[_Rows]:
    """Features that each side has, by side and race."""
    held, spare, to_go = races.held[:, order], races.spare[order], races.to_go[:, None]
    yield spare
    yield from (spare >= count for count in (1, 2, 3, 4))
    yield _first_home(races, spare, finishing)

    # Dice on a lane return to the pool when it advances: too late, if that is its finish.
    yield from (_count(held * (to_go == steps)) for steps in (1, 2, 3, 4))
    yield _count(held * (to_go > 4))
    returning, near = held * (to_go > 1), held * (to_go == 2)
    yield _size(_union(bits[:, None] * (returning > 0)))
    yield _count(returning * ((bits & finishing) > 0)[:, None])
    alone = _count(races.number[:, None] == races.number) == 1
    yield _count(near * alone[:, None])
    yield from (_count((to_go == 2) & (spare + near >= count)) for count in (1, 2))

    sides = np.array(order)[:, None]
    yield np.broadcast_to(sides < races.seating.players, spare.shape)
    yield np.broadcast_to(sides < len(races.turn_order.queue), spare.shape)


def _board_rows(races: Races, bits: Small, finishing: Small) -> Iterator[_Rows]:
    to_go = races.to_go
    for steps in (1, 2, 3):
        yield _at_least(_count(to_go == steps), (1, 2, 3, 4))
        yield _at_least(_size(_union(bits * (to_go <= steps))), (1, 2, 3, 4))
    yield from (_count(to_go == steps) for steps in (4, 5, 6))
    yield _count(to_go)
    yield _at_least(np.where(to_go > 0, to_go, np.int8(99)).min(axis=0), (4, 5, 6, 8))
    yield _at_least(_size(_union(bits)), (2, 3, 4, 5, 6))
    yield _count((to_go == 2) & ((bits & finishing) > 0))
    yield _size(_union(bits * (to_go == 2)) & ~_union(bits * (to_go != 2)))
    yield _count(races.held.sum(axis=1, dtype=np.int8) == 1)
    yield _at_least(races.places, (1, 2))
    yield races.winner != NOBODY
    yield _at_least(np.full(races.size, races.turn_order.own_turns, np.int8), range(1, 7))


def _first_home(races: Races, spare: Small, finishing: Small) -> Small:
    """In percent, each side's chance to finish first this round if the board stood still."""
    miss = 1 - _size(finishing).astype(np.float32) / 6
    misses = np.where(spare > 1, miss * miss, np.where(spare > 0, miss, np.float32(1)))
    percent = np.zeros_like(spare)
    waiting = np.float32(100)
    for turn in range(len(races.turn_order.queue)):
        percent[turn] = waiting * (1 - misses[turn])
        waiting = waiting * misses[turn]
    return percent


def _count(by_lane: _Rows) -> _Rows:
    total: _Rows = by_lane.sum(axis=0, dtype=np.int8)
    return total


def _union(numbers_by_lane: _Rows) -> _Rows:
    """The union over all lanes of sets of die numbers, each held as a bit mask."""
    union: _Rows = np.bitwise_or.reduce(numbers_by_lane, axis=0)
    return union


def _size(numbers: _Rows) -> _Rows:
    size: _Rows = np.bitwise_count(numbers).view(np.int8)
    return size


def _at_least(counts: _Rows, steps: Iterable[int]) -> _Rows:
    return counts >= np.array(list(steps), np.int8)[:, None]
