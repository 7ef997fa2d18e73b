"""Who sits with whom. It knows nothing of rooms or clocks, so a benchmark can run it alone."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

REST_SECONDS = 5
"""After a game, to see how it ended."""
SMALLER_SECONDS = 15
"""Before a table starts with fewer people than the night's."""
REPEAT_SECONDS = 30
"""Before the same people meet twice running, while other games may still end."""

_A_REPEAT = 1000
_A_SECOND_WAITED = 1
"""Both are costs, beside one for each point between the best and the worst at a table."""
_TABLES_COMPARED = 3


class FreePlayer(NamedTuple):
    member: int
    points: int
    waited: float
    """In seconds."""
    rested: bool
    last_game: str | None
    first_moves: float
    """How many more first moves they have had than their share."""


_Table = list[FreePlayer]


def seat(free: Sequence[FreePlayer], seats: int, others_playing: bool) -> list[_Table]:
    """The tables to start now. Whoever is at none waits on."""
    ready = sorted((each for each in free if each.rested), key=lambda each: -each.waited)
    more_to_come = others_playing or len(ready) < len(free)
    count = len(ready) - len(ready) % seats
    if len(ready) - count >= 2 and ready[count].waited >= SMALLER_SECONDS:
        count = len(ready)
    by_points = sorted(ready[:count], key=lambda each: -each.points)
    tables = [by_points[start : start + seats] for start in range(0, count, seats)]
    _improve(tables, ready[count:])
    return [table for table in tables if not (more_to_come and _had_better_wait(table))]


def in_order(table: Sequence[FreePlayer], lots: Random) -> _Table:
    """The first move goes to whoever has had it least. The rest is drawn by lot."""
    drawn = lots.sample(table, len(table))
    first = min(drawn, key=lambda each: round(each.first_moves, 6))
    return [first, *(each for each in drawn if each is not first)]


def _improve(tables: list[_Table], left_out: _Table) -> None:
    """Swap people between tables of like score, or with those left out, while that helps."""
    pairs = [
        (table, other)
        for index, table in enumerate(tables)
        for other in (*tables[index + 1 : index + 1 + _TABLES_COMPARED], left_out)
    ]

    def cost(group: _Table) -> float:
        if group is left_out:
            return _A_SECOND_WAITED * sum(each.waited for each in group)
        points = [each.points for each in group]
        return _A_REPEAT * _repeats(group) + max(points) - min(points)

    improved = True
    while improved:
        improved = False
        for one, other in pairs:
            for i, j in ((i, j) for i in range(len(one)) for j in range(len(other))):
                before = cost(one) + cost(other)
                one[i], other[j] = other[j], one[i]
                if cost(one) + cost(other) < before - 1e-9:
                    improved = True
                else:
                    one[i], other[j] = other[j], one[i]


def _repeats(table: _Table) -> int:
    return sum(a.last_game == b.last_game is not None for a, b in combinations(table, 2))


def _had_better_wait(table: _Table) -> bool:
    """Whether most of them have just met, and none has waited long yet."""
    pairs = len(table) * (len(table) - 1) // 2
    return 2 * _repeats(table) > pairs and max(each.waited for each in table) < REPEAT_SECONDS
