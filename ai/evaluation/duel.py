"""The solved duel: each player's exact chance of first place, with perfect play on both sides."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai import files
from ai.evaluation.races import Outlooks, Races
from ai.evaluation.ranking import Integers, Ranking
from ddd_tui.engine.position import STANDARD_LENGTH

CERTAIN = 2**16 - 1
"""The stored value of a chance of 1. Chances are stored as 16-bit fractions of it."""
_KEY, _VALUE = np.dtype("<i4"), np.dtype("<u2")


class DuelTable(NamedTuple):
    """The mover's chance of winning at the start of every turn from round 2 on."""

    ranking: Ranking
    early_keys: Integers
    """Round 2 reaches few positions, so these are listed, in the order of `early_key`."""
    early: NDArray[np.uint16 | np.float32]
    later: NDArray[np.uint16 | np.float32]
    """From round 3 on, by rank."""

    @classmethod
    def unpack(cls, data: bytes | memoryview, length: int = STANDARD_LENGTH) -> "DuelTable":
        ranking = Ranking(length)
        early = (len(data) - ranking.size * _VALUE.itemsize) // (_KEY.itemsize + _VALUE.itemsize)
        keys = np.frombuffer(data, _KEY, early)
        values = np.frombuffer(data, _VALUE, offset=keys.nbytes)
        return cls(ranking, keys, values[:early], values[early:])

    def pack(self) -> bytes:
        values: NDArray[np.float32] = np.rint(np.concatenate([self.early, self.later]))
        return self.early_keys.astype(_KEY).tobytes() + values.astype(_VALUE).tobytes()

    def evaluate(self, races: Races) -> Outlooks:
        """Look the races up. Those that have a winner are not in the table, and get zeros."""
        running = np.flatnonzero(races.places == 0)
        duels, ranking, mover = races.select(running), self.ranking, races.turn_order.mover
        kinds = ranking.kind(duels.to_go, duels.held[:, mover])
        ranks = ranking.rank(ranking.groups(kinds, duels.number - 1))
        if own_turns := races.turn_order.own_turns:
            stored = self.early[self.early_keys.searchsorted(early_key(ranking, own_turns, ranks))]
        else:
            stored = self.later[ranks]
        outlooks = np.zeros((2, 2, races.size), np.float32)
        outlooks[:, mover, running] = stored / CERTAIN
        outlooks[:, 1 - mover, running] = (CERTAIN - stored) / CERTAIN
        return outlooks


def early_key(ranking: Ranking, own_turns: int, ranks: Integers) -> Integers:
    """The key in `early_keys` of a position with `own_turns` turns of round 2 left."""
    return own_turns * ranking.size + ranks


def evaluate(races: Races) -> Outlooks:
    """Look the races up in the shipped table, which is for the standard length."""
    return _shipped().evaluate(races)


@cache
def _shipped() -> DuelTable:
    return DuelTable.unpack(files.read(files.DUEL))
