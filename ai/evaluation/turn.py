"""One turn of many races at once: every hand, every roll and every placement."""

import numpy as np

from ai.evaluation.races import NOBODY, Evaluate, Indices, Outlooks, Races, Small, judge
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.engine.position import PLACES

ROLLS = len(NUMBERS) ** 2
_NUMBERS = np.array(NUMBERS, np.int8)


class TurnTree:
    """Everything that can happen in a turn, with the mover placing each roll as well as it can.

    A *pick* is one race with one hand, and an *end* is a position after the turn.
    """

    def __init__(self, races: Races, evaluate: Evaluate, hand: tuple[int, ...] = ()) -> None:
        """Expand every hand that the mover may pick, or only `hand` if it is given."""
        self.races = races
        self.race, self.hands = _picks(races, hand)
        """Each pick's race, and the sides of its two dice."""
        ending = _endings(races)[self.race]
        needed = np.zeros(ending[:, 0].shape, bool)
        for way in range(2):
            np.put_along_axis(needed, ending[:, way], True, axis=2)
        needed &= (races.to_go.T[self.race] > 0)[:, :, None]
        self.ends, self.home = self._make_ends(*np.nonzero(needed))
        self.outlooks = judge(self.ends, self.home, evaluate)

        numbered = needed.cumsum(dtype=np.int32).reshape(needed.shape) - 1
        self.options = self._list_options(np.take_along_axis(numbered[:, None], ending, axis=3))
        """The ends that a roll allows, by pick and roll. Each list is padded with the pass."""
        self.best_end, self._as_good = self._place_best()
        """The end that the mover chooses, by pick and roll."""

    def by_roll(self) -> Outlooks:
        """The outlooks by prize, side, pick and roll.

        A mover who must bring one of two rivals home gains nothing by either, so each gets half.
        """
        outlooks = self.outlooks.take(self.best_end, axis=2)
        outlooks += self.outlooks.take(self._as_good, axis=2)
        outlooks /= 2
        return outlooks

    def best_picks(self) -> tuple[Indices, Outlooks]:
        """Each race's best pick, and the outlook with it."""
        outlooks = self.by_roll().mean(axis=3)
        picks = np.arange(len(self.race))
        worth = outlooks[self.races.aim[self.race], self.races.turn_order.mover, picks]
        ranked = np.lexsort((-worth, self.race))
        best = ranked[np.searchsorted(self.race, np.arange(self.races.size))]
        return best, outlooks[:, :, best]

    def _make_ends(self, pick: Indices, lane: Indices, ending: Indices) -> tuple[Races, Small]:
        """The ends after these placements, and after them each race's pass."""
        races = self.races
        ends = races.select(np.concatenate([self.race[pick], np.arange(races.size)]))
        end = np.arange(len(pick))
        to_go = ends.to_go[lane, end] - 1
        still_open = to_go > 0
        ends.to_go[lane, end] = to_go
        ends.number[lane, end] = _NUMBERS[ending] * still_open
        sides = np.arange(races.held.shape[1])
        hands = (self.hands[:, :, None] == sides).sum(axis=0, dtype=np.int8)
        ends.held[lane, :, end] = hands[pick] * still_open[:, None]

        done = np.flatnonzero(~still_open)
        home = np.full(ends.size, NOBODY, np.int8)
        home[done] = self.hands[ending[done], pick[done]]
        ends.places[done] += 1
        decides = (home < races.seating.players) | (ends.places == PLACES)
        np.copyto(ends.winner, home, where=decides & (ends.winner == NOBODY))
        return ends._replace(turn_order=races.turn_order.advanced()), home

    def _list_options(self, end: Indices) -> Indices:
        """Turn the ends by pick, matching die, lane and leading number into ends by roll."""
        passed = (self.ends.size - self.races.size + self.race).astype(np.int32)
        matches = self.races.number.T[self.race][:, None, None, :] == _NUMBERS[:, None, None]
        by_lead = end.transpose(1, 0, 3, 2)[:, :, None]
        first, second = np.where(matches, by_lead, passed[:, None, None, None])
        both = np.concatenate([first, second.swapaxes(1, 2)], axis=3)
        return both.reshape(len(self.race), ROLLS, -1)

    def _place_best(self) -> tuple[Indices, Indices]:
        """The first and the last of the best options. If both dice may lead, each does in one."""
        races = self.races
        placements = self.ends.size - races.size
        # The aim is the one before the turn, which the end of the turn may have settled.
        aim = races.aim[self.race][:, None, None]
        worth = self.outlooks[:, races.turn_order.mover].copy()
        worth[:, placements:] = -1  # a pass only if nothing can be placed
        worths = worth.take(self.options + aim * self.ends.size)
        first, last = (
            np.take_along_axis(self.options[:, :, way], worths[:, :, way].argmax(2)[..., None], 2)
            for way in (slice(None), slice(None, None, -1))
        )
        return first[:, :, 0], last[:, :, 0]


def _picks(races: Races, hand: tuple[int, ...]) -> tuple[Indices, Indices]:
    if races.turn_order.own_turns:
        hand = (races.turn_order.mover,) * 2
    if hand:
        return np.arange(races.size), np.repeat(np.array(hand)[:, None], races.size, axis=1)
    spare = races.spare
    one, two = np.triu_indices(len(spare))
    there = (spare[one] > 0) & (spare[two] > (one == two)[:, None])
    race, pair = np.nonzero(there.T)
    return race, np.stack([one[pair], two[pair]])


def _endings(races: Races) -> Indices:
    """An index that is equal for equivalent ends, by race, matching die, lane and leading number.

    At the finish it is which die leads. Elsewhere it is the leading number, counted from 0, with
    one number standing for all those that no other lane shows.
    """
    shows = races.number.T[:, :, None] == _NUMBERS
    elsewhere = shows.sum(axis=1, keepdims=True) > shows
    lead = np.where(elsewhere, _NUMBERS - 1, elsewhere.argmin(axis=2, keepdims=True))
    finishes = races.to_go.T[:, :, None] == 1
    return np.stack([np.where(finishes, leader, lead) for leader in (1, 0)], axis=1)
