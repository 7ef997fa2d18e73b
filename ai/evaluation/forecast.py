"""What the next few turns bring, and how often, if everybody plays as the expert does."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.evaluation.judgement import evaluator
from ai.evaluation.races import NOBODY, Races
from ai.evaluation.turn import ROLLS, TurnTree
from ai.race import sides
from ddd_tui.engine import Move, Position, Take, apply

_MOST_PICKS = 2500
"""A turn that would expand more hands than this is beyond the forecast."""


class Forecast(NamedTuple):
    """Where things stand after some turns."""

    home: NDArray[np.float64]
    """By side: the odds that it has taken the next place."""
    races: Races
    """The ways in which nobody has."""
    shares: NDArray[np.float64]
    """The odds of each of those."""

    def mean_dice(self, side: int) -> float:
        """The side's dice off the board, if the race goes on."""
        return float(self.shares @ self.races.spare[side] / self.shares.sum())


def forecast(position: Position, move: Move) -> Iterator[Forecast]:
    """After this turn, the next, and so on. Each costs some twenty times the one before.

    The move must not be one that brings a die home.
    """
    hand = sides(position, move.colours) if isinstance(move, Take) else ()
    races = Races.of([position if hand else apply(position, move)])
    count = len(races.spare)
    now = Forecast(np.zeros(count), races, np.ones(1))
    if not hand:
        yield now
    while 0 < now.races.size * count * (count + 1) / 2 <= _MOST_PICKS:
        turn, hand = TurnTree(now.races, evaluator(position), hand), ()
        ends = turn.best_end[turn.best_picks()[0]]
        reached = np.bincount(ends.ravel(), now.shares.repeat(ROLLS) / ROLLS, turn.ends.size)
        over = turn.home != NOBODY
        home = now.home + np.bincount(turn.home[over], reached[over], count)
        going_on = np.flatnonzero(~over & (reached > 0))
        now = Forecast(home, turn.ends.select(going_on), reached[going_on].astype(float))
        yield now
