"""Finished games, as lists of who played and who won."""

import json
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple

from ddd_tui.bus.club_view import RecentResult
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import RoomKind
from ddd_tui.engine.forfeits import forfeits, is_called_off, winner_of
from ddd_tui.runtime.recency import latest_credible
from ddd_tui.storage.server import games
from ddd_tui.storage.server.games import StoredGame

_MOST_COMPARED = 200
_IS_OPEN = "(NOT private OR kind = 'challenge' AND rated)"


class FinishedGame(NamedTuple):
    record_id: str
    ended: float
    names: tuple[str, ...]
    winner: int | None
    """An index into `names`, which is a seat."""
    forfeits: frozenset[int]
    rated: bool
    night: int | None

    @classmethod
    def of(cls, game: StoredGame, ended: float) -> "FinishedGame":
        record, counts = game.record, not is_called_off(game.record)
        names = tuple(each.name for each in record.players[: record.seating.players])
        winner, rated = winner_of(record) if counts else None, game.rated and counts
        return cls(game.id, ended, names, winner, forfeits(record), rated, game.options.night)

    def recent(self, now: float) -> RecentResult:
        ago = max(int(now - self.ended), 0)
        return RecentResult(self.record_id, self.names, self.winner_name, ago)

    @property
    def winner_name(self) -> str | None:
        return None if self.winner is None else self.names[self.winner]


def is_public(game: StoredGame) -> bool:
    """Whether its result is news for everybody. A rated challenge's is, though nobody watched."""
    hidden = game.options.private and not (game.options.kind is RoomKind.CHALLENGE and game.rated)
    return not (hidden or is_called_off(game.record))


def recent_public(sql: Connection, count: int) -> list[FinishedGame]:
    """The newest first."""
    # The condition is the index's, and only narrows down what `is_public` is asked about.
    query = f"""SELECT id FROM games
        WHERE shared AND finished AND {_IS_OPEN} AND changed <= ?
        ORDER BY changed DESC"""
    ids = sql.execute(query, (latest_credible(),))
    public = (each for each in _loaded(sql, ids) if is_public(each[0]))
    return [FinishedGame.of(*each) for each in islice(public, count)]


def of_member(sql: Connection, member: int, asker: int, skip: int, most: int) -> list[FinishedGame]:
    """Those that were public or had the asker in them, the newest first."""
    ids = sql.execute(
        f"""SELECT id FROM seats JOIN games ON id = game
        WHERE member = ? AND finished AND NOT deleted AND ({_IS_OPEN} OR EXISTS (
            SELECT 1 FROM seats AS own WHERE own.game = id AND own.member = ?))
        ORDER BY changed DESC LIMIT ? OFFSET ?""",
        (member, asker, most, skip),
    ).fetchall()
    return [FinishedGame.of(*each) for each in _loaded(sql, ids)]


def since(sql: Connection, start: float, nights: Sequence[int] | None) -> Iterator[FinishedGame]:
    """The oldest first. One game is read at a time, so a slow reader holds nothing up."""
    found = sql.execute(
        """SELECT rowid FROM games WHERE finished AND changed >= :start
        AND (:all OR night IN (SELECT value FROM json_each(:nights))) ORDER BY changed""",
        {"start": start, "all": nights is None, "nights": json.dumps(nights)},
    )
    for number in array("q", (row[0] for row in found)):
        ids = sql.execute("SELECT id FROM games WHERE rowid = ? AND finished", (number,)).fetchall()
        yield from (FinishedGame.of(*each) for each in _loaded(sql, ids))


def head_to_head(sql: Connection, one: int, other: int) -> tuple[int, int]:
    """Each member's wins in their latest games together."""
    rows = sql.execute(
        """SELECT games.id, a.seat, b.seat FROM seats AS a JOIN seats AS b USING (game)
        JOIN games ON games.id = game WHERE a.member = ? AND b.member = ? AND a.seat != b.seat
        AND decided ORDER BY changed DESC LIMIT ?""",
        (one, other, _MOST_COMPARED),
    ).fetchall()
    winners = {each[0].id: FinishedGame.of(*each).winner for each in _loaded(sql, rows)}
    wins = [sum(winners.get(row[0]) == row[column] for row in rows) for column in (1, 2)]
    return wins[0], wins[1]


def _loaded(sql: Connection, ids: Iterable[tuple[str]]) -> Iterator[tuple[StoredGame, float]]:
    """Each with when it ended."""
    for row in filter(None, (games.load(sql, each[0]) for each in ids)):
        with suppress(ProblemError):  # a damaged game has no result
            yield row.parse(), row.changed
