"""The bots' shares with the luck of the dice taken out.

A *set* is one game with each bot starting, all with the same dice. Luck averages zero, so taking
it out changes no share in the long run. It only narrows the intervals.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ddd_tui.engine import Record, Roll

_Z = statistics.NormalDist().inv_cdf(0.975)

Score = tuple[float, ...]
"""By seat: 1 for the winner and 0 for the others, less their luck."""


class Skill(NamedTuple):
    """One bot's figures, under the names that they have in the JSON."""

    skill_share: float
    skill_low: float
    skill_high: float


def score(record: Record) -> Score:
    from ai.chances import luck  # it imports numpy, which an arena otherwise may not need

    rolls = (luck(at, step) for at, step in record.history() if isinstance(step, Roll))
    lucky = map(sum, zip(*rolls, strict=True))
    return tuple((seat == record.position.winner) - total for seat, total in enumerate(lucky))


def skills(scores: dict[int, Score]) -> list[Skill]:
    """Each seat's share of all that was scored, from the scores of whole sets by game."""
    sets = defaultdict(list)
    for game in sorted(scores):  # the order of a sum must not depend on which job was first
        sets[game // len(scores[game])].append(scores[game])
    by_set = [[*map(sum, zip(*games, strict=True))] for games in sets.values()]
    totals = [*map(sum, by_set)]
    return [_skill(own, totals) for own in zip(*by_set, strict=True)]


def _skill(own: Sequence[float], totals: Sequence[float]) -> Skill:
    share = sum(own) / sum(totals)
    if len(own) < 2:
        return Skill(share, min(share, 0.0), max(share, 1.0))
    misses = [mine - share * total for mine, total in zip(own, totals, strict=True)]
    spread = _Z * statistics.stdev(misses) * math.sqrt(len(own)) / abs(sum(totals))
    return Skill(share, share - spread, share + spread)
