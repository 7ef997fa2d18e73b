"""A contest's totals for each bot: wins, confidence intervals and thinking times."""

import math
import statistics
import time
from typing import NamedTuple

from ddd_tui.arena.contest import Contest
from ddd_tui.arena.entrants import label
from ddd_tui.arena.grading import BotGrade
from ddd_tui.arena.referee import GameResult
from ddd_tui.arena.skill import Score, Skill, skills

_Z = statistics.NormalDist().inv_cdf(0.975)


class BotStanding(NamedTuple):
    """One bot's figures, under the names that they have in the JSON."""

    bot: str
    wins: int
    share: float
    low: float
    high: float
    ms_median: float
    ms_max: float


class Standings:
    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.games = 0
        self.seconds = 0.0
        self._began = time.perf_counter()
        self._wins = [0] * len(contest.entrants)
        self._decisions: list[list[float]] = [[] for _ in contest.players]
        self._scores: dict[int, Score] = {}
        self.grades = [BotGrade()] * len(contest.entrants) * contest.grade

    def add(self, result: GameResult) -> None:
        self.games += 1
        self.seconds = time.perf_counter() - self._began
        if result.winner is not None:
            self._wins[result.winner] += 1
        for decisions, seconds in zip(self._decisions, result.seconds, strict=True):
            decisions.extend(seconds)
        self.grades = [*map(BotGrade.joined, self.grades, result.grades)]
        if result.score:
            self._scores[result.game] = result.score

    @property
    def undecided(self) -> int:
        """The games in which no player took a place."""
        return self.games - sum(self._wins)

    @property
    def seats(self) -> list[BotStanding]:
        return [self._standing(seat) for seat in range(len(self._wins))]

    @property
    def skills(self) -> list[Skill]:
        """By seat if the contest subtracts luck, and otherwise empty."""
        return skills(self._scores)

    def _standing(self, seat: int) -> BotStanding:
        wins, decided = self._wins[seat], sum(self._wins)
        seconds = self._decisions[seat] or [0.0]
        return BotStanding(
            label(self.contest.entrants[seat]),
            wins,
            wins / decided if decided else 0.0,
            *wilson(wins, decided),
            round(statistics.median(seconds) * 1000, 3),
            round(max(seconds) * 1000, 3),
        )


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which stays accurate near 0 and 1 and for few games."""
    if games == 0:
        return 0.0, 1.0
    centre = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = (centre - spread) / (games + _Z**2), (centre + spread) / (games + _Z**2)
    return low if wins else 0.0, high if wins < games else 1.0  # exact, despite rounding
