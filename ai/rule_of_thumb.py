"""A rule of thumb for who takes the next place, quick enough to try on every placement."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from ai.race import Hand, RaceState, Worth
from ddd_tui.engine.dice import NUMBERS


class Weights(NamedTuple):
    """The parameters of the rule of thumb. `scripts/train/tune.py` finds the values.

    A side's *claim* is a score for its dice. A softmax turns the claims into chances.
    """

    first_spare: float = 0.05
    """The claim that a side has from its first die in the pool."""
    second_spare: float = 0.09
    further_spare: float = 0.08
    two_to_go: float = 0.06
    """The claim from a die on a lane: it is back in the pool when that lane advances."""
    three_to_go: float = 0.06
    far_to_go: float = 0.06
    tempo: float = 0.02
    """The claim from moving next while a lane is two placements from home, and none nearer."""
    calm: float = 1.75
    """How much claims count while no lane is one placement from home."""
    early: float = 0.65
    """How much claims count while no lane is within two placements of home."""
    gift: float = 0.25
    """How often a match that brings a rival home has no other placement beside it."""
    patience: float = 0.69
    """The factor by which a side's chance to finish shrinks for each turn before its own."""


TUNED = Weights()


class RuleOfThumb:
    """Judges what the mover can do in one turn of a race."""

    def __init__(self, race: RaceState, weights: Weights = TUNED) -> None:
        self._race = race
        self._weights = weights
        self._queue = race.turn_order.advanced().queue
        self._finishing = {lane.number for lane in race.lanes if lane.to_go == 1}
        self._near = sum(lane.to_go == 2 for lane in race.lanes)
        self._on_lane = [0.0, 0.0, weights.two_to_go, weights.three_to_go]
        self._on_lane += [weights.far_to_go] * 9
        two = weights.first_spare + weights.second_spare
        self._in_pool = [0.0, weights.first_spare]
        self._in_pool += [two + more * weights.further_spare for more in range(8)]
        self._held = [0.0] * len(race.spare)
        for lane in race.lanes:
            for side in lane.dice:
                self._held[side] += self._on_lane[lane.to_go]
        self._passed = self._judge(race.spare, self._held, len(self._finishing), self._near)

    def roll(self, hand: Hand) -> Worth:
        """The worth of rolling the hand."""
        return self._race.rolled(hand, self.advance, self._passed)

    def advance(self, index: int, hand: Hand) -> list[Worth]:
        """The worth of placing the hand on a lane short of the finish, by leading number."""
        to_go, _, dice = self._race.lanes[index]
        spare, held = list(self._race.spare), self._held.copy()
        for side in dice:
            spare[side] += 1
            held[side] -= self._on_lane[to_go]
        for side in hand:
            spare[side] -= 1
            held[side] += self._on_lane[to_go - 1]
        finishing = self._finishing
        near = self._near + (to_go == 3) - (to_go == 2)
        if to_go > 2:
            return [self._judge(spare, held, len(finishing), near)] * len(NUMBERS)
        wider = self._judge(spare, held, len(finishing) + 1, near)
        same = self._judge(spare, held, len(finishing), near) if finishing else wider
        return [same if number in finishing else wider for number in NUMBERS]

    def _judge(self, spare: Sequence[int], held: list[float], finishing: int, near: int) -> Worth:
        """Estimate each side's chance of the next place.

        Each side in turn gets its chance of rolling a finish. The rest is split by their claims.
        """
        weights, in_pool = self._weights, self._in_pool
        sharpness = 1.0 if finishing else weights.calm if near else weights.early
        claims = [exp(sharpness * (in_pool[n] + held[side])) for side, n in enumerate(spare)]
        if not finishing:
            claims[self._queue[0]] *= exp(weights.tempo * near)
            total = sum(claims)
            return self._race.worth([claim / total for claim in claims])

        total = sum(claims)
        hit = finishing / len(NUMBERS)
        either = hit * (2 - hit)
        shares = [0.0] * len(spare)
        undecided, trust, gifts = 1.0, 1.0, 0.0
        for side in self._queue:
            # A die comes home when the other one matches, so two of one's own have two tries.
            own = either if spare[side] > 1 else hit * spare[side]
            rolls = undecided * trust
            gift = rolls * (either - own) * weights.gift / (total - claims[side])
            shares[side] = rolls * own - gift * claims[side]
            gifts += gift
            undecided -= rolls * own + gift * (total - claims[side])
            trust *= weights.patience
        rest = gifts + undecided / total
        return self._race.worth([share + rest * claims[n] for n, share in enumerate(shares)])
