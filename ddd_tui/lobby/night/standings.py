"""A night's standings, from its stored results: points rank, and accuracy breaks ties."""

from collections.abc import Callable, Sequence
from datetime import datetime

from ai.accuracy import Stakes
from ddd_tui.bus.night_view import (
    PRIZE_GAMES,
    LastNightGame,
    NightActivity,
    NightRow,
    NightStage,
    NightStandings,
    NightSummary,
)
from ddd_tui.storage.server.nights import NightPlayer, NightResult, StoredNight


def stage_of(night: StoredNight, now: float) -> NightStage:
    if night.over:
        return NightStage.OVER
    if now < night.starts:
        return NightStage.PLANNED
    return NightStage.RUNNING if now < night.ends else NightStage.ENDING


def seconds_left(night: StoredNight, now: float) -> float:
    return max((night.starts if now < night.starts else night.ends) - now, 0)


def points_of(player: NightPlayer) -> int:
    return sum(result.points for result in player.results)


def ranked(
    players: Sequence[NightPlayer], activity: Callable[[NightPlayer], NightActivity]
) -> dict[int, NightRow]:
    """By the players' ids, the best first."""
    rows: dict[int, NightRow] = {}
    above: NightRow | None = None
    for number, player in enumerate(sorted(players, key=_order), start=1):
        points, accuracy = points_of(player), _accuracy(player.results)
        tied = above is not None and (above.points, above.accuracy) == (points, accuracy)
        counts = len(player.results), sum(result.won for result in player.results)
        rank = above.rank if above and tied else number
        above = NightRow(rank, player.name, points, *counts, accuracy, activity(player))
        rows[player.id] = above
    return rows


def standings_of(
    night: StoredNight, players: Sequence[NightPlayer], rows: dict[int, NightRow], now: float
) -> NightStandings:
    """Without the games under way."""
    eligible = {
        player.id
        for player in players
        if sum(_accuracy([result]) is not None for result in player.results) >= PRIZE_GAMES
    }
    contenders = (row for id_, row in rows.items() if id_ in eligible)
    best = max(contenders, key=lambda row: row.accuracy or 0, default=None)
    first = next(iter(rows.values()), None)
    winner = first.name if night.over and first and first.points else None
    stage, starts = stage_of(night, now), f"{datetime.fromtimestamp(night.starts):%Y-%m-%d %H:%M}"
    left = seconds_left(night, now)
    summary = NightSummary(
        night.id, night.name, stage, starts, night.seats, len(rows), winner, left
    )
    return NightStandings(summary, tuple(rows.values()), best)


def final_standings(night: StoredNight, players: Sequence[NightPlayer]) -> NightStandings:
    rows = ranked(players, lambda player: NightActivity.PAUSED)
    return standings_of(night, players, rows, night.ends)


def last_game_of(player: NightPlayer) -> LastNightGame | None:
    if not player.results:
        return None
    last = player.results[-1]
    graded = last.at_stake is not None
    return LastNightGame(
        last.game, last.points, last.forfeited, graded, _accuracy([last]), last.mistake
    )


def _order(player: NightPlayer) -> tuple[int, bool, float, str]:
    accuracy = _accuracy(player.results)
    return -points_of(player), accuracy is None, -(accuracy or 0), player.name


def _accuracy(results: Sequence[NightResult]) -> float | None:
    return Stakes.total(Stakes(r.given_away or 0, r.at_stake or 0) for r in results).accuracy
