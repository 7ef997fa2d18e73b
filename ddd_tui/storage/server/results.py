"""Finished games, as lists of who played and who won."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine.forfeits import winner_of
from ddd_tui.storage.server import games
from ddd_tui.storage.server.games import StoredGame

_MOST_COMPARED = 200


class FinishedGame(NamedTuple):
    record_id: str
    ended: float
    names: tuple[str, ...]
    winner: int | None
    """An index into `names`, which is a seat."""

    @classmethod
    def of(cls, game: StoredGame, ended: float) -> "FinishedGame":
        players = game.record.players[: game.record.seating.players]
        return cls(game.id, ended, tuple(each.name for each in players), winner_of(game.record))

    @property
    def winner_name(self) -> str | None:
        return None if self.winner is None else self.names[self.winner]


def recent_public(sql: Connection, count: int) -> list[FinishedGame]:
    """The newest first."""
    query = """SELECT id FROM games WHERE shared AND finished AND NOT private
        ORDER BY changed DESC LIMIT ?"""
    return list(_results(sql, sql.execute(query, (count,))))


def since(sql: Connection, start: float) -> list[FinishedGame]:
    """The oldest first."""
    query = "SELECT id FROM games WHERE finished AND changed >= ? ORDER BY changed"
    return list(_results(sql, sql.execute(query, (start,))))


def head_to_head(sql: Connection, one: int, other: int) -> tuple[int, int]:
    """Each member's wins in their latest games together."""
    rows = sql.execute(
        """SELECT games.id, a.seat, b.seat FROM seats AS a JOIN seats AS b USING (game)
        JOIN games ON games.id = game WHERE a.member = ? AND b.member = ? AND a.seat != b.seat
        AND decided ORDER BY changed DESC LIMIT ?""",
        (one, other, _MOST_COMPARED),
    ).fetchall()
    winners = {result.record_id: result.winner for result in _results(sql, rows)}
    wins = [sum(winners.get(row[0]) == row[column] for row in rows) for column in (1, 2)]
    return wins[0], wins[1]


def _results(sql: Connection, rows: Iterable[tuple[str]]) -> Iterator[FinishedGame]:
    for row in games.load_all(sql, [row[0] for row in rows]):
        with suppress(ProblemError):  # a damaged game has no result
            yield FinishedGame.of(row.parse(), row.changed)
