"""Numbers the positions of a duel, so that a table of their values needs no keys.

Until first place is taken a lane is a *kind* (its placements to go, and whose dice stand on it)
and a front number. Permuting the lanes, or the six numbers, changes nothing. So the
lanes that show one number are a multiset of kinds, here a *group*, and a position is a multiset
of groups that has six lanes in all. Both are numbered by counting the multisets before them.
"""

from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ddd_tui.engine.dice import NUMBERS
from ddd_tui.engine.position import LANES

Integers = NDArray[np.signedinteger[Any]]

SIX = len(LANES)
# A sorting network: these swaps put any six rows in order, far faster than sorting each column.
_SWAPS = ((0, 5), (1, 3), (2, 4), (1, 2), (3, 4), (0, 3), (2, 5), (0, 1), (2, 3), (4, 5))
_SWAPS_AFTER = ((1, 2), (3, 4))


class Ranking:
    """The numbering for one length of track. Arrays have one column a position."""

    def __init__(self, length: int) -> None:
        self.steps = length // 2
        # A lane holds two dice once it has advanced, and one before: `(to_go, mine, theirs)`.
        advanced = [(to_go, mine, 2 - mine) for to_go in range(1, self.steps) for mine in range(3)]
        self.kinds = np.array([*advanced, (self.steps, 0, 1), (self.steps, 1, 0)])
        kinds = len(self.kinds)
        groups = [comb(kinds + size - 1, size) for size in range(SIX + 1)]
        self.group_size = np.repeat(np.arange(SIX + 1, dtype=np.int32), groups)
        """Groups are numbered from the smallest, so group 0 is empty."""
        self.group_step = np.array(
            [[groups[n] + comb(kind + n, n + 1) for kind in range(kinds)] for n in range(SIX)],
            np.int32,
        )
        """What a group's nth lowest kind adds to its number."""
        self.before = self._count_multisets(groups)
        """By lanes and group: how many multisets of that many lanes have only lower groups."""
        self.size = int(self.before[SIX, -1])

    def kind(self, to_go: Integers, mine: Integers | int) -> Integers:
        return (to_go - 1) * 3 + mine

    def groups(self, kinds: Integers, numbers: Integers) -> Integers:
        """The group of each number, from the lanes' kinds and their numbers, counted from 0."""
        codes = _sorted([*(kinds * len(NUMBERS) + numbers)])
        groups, sizes = np.zeros((2, len(NUMBERS), kinds.shape[1]), np.int32)
        columns = np.arange(kinds.shape[1])
        for kind, number in (np.divmod(code, len(NUMBERS)) for code in codes):
            groups[number, columns] += self.group_step[sizes[number, columns], kind]
            sizes[number, columns] += 1
        return groups

    def rank(self, groups: Integers | list[Integers]) -> Integers:
        """Each position's index in the table."""
        rank, lanes = np.zeros((2, len(groups[0])), np.int32)
        for group in _sorted([*groups]):
            lanes += self.group_size.take(group)
            rank += self.before.take(lanes * self.before.shape[1] + group)
        ranks: Integers = rank
        return ranks

    def _count_multisets(self, groups: list[int]) -> Integers:
        before = np.zeros((SIX + 1, sum(groups) + 1), np.int32)
        for lanes in range(1, SIX + 1):
            # With a given highest group, the other lanes are in groups no higher than it.
            rest = lanes - self.group_size[1:]
            no_higher = before[np.maximum(rest, 0), np.arange(2, before.shape[1])]
            before[lanes, 2:] = np.where(rest == 0, 1, no_higher).cumsum()
        return before


def _sorted(rows: list[Integers]) -> list[Integers]:
    for low, high in _SWAPS + _SWAPS_AFTER:
        rows[low], rows[high] = np.minimum(rows[low], rows[high]), np.maximum(rows[low], rows[high])
    return rows
