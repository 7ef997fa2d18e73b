"""What has happened since a member was last told."""

import time
from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection

from ddd_tui.bus.lobby_view import Agenda
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.slow_view import Ended, Ending, MemberNews
from ddd_tui.engine import Record
from ddd_tui.engine.forfeits import Forfeit, forfeits, winner_of
from ddd_tui.storage.server import blocks, chat, games, offers, slow_games

_MOST_ENDINGS = 20


def standing(sql: Connection, member: int) -> tuple[Agenda, frozenset[int]]:
    """What each of a member's connections keeps: their agenda, and whom they have blocked."""
    return slow_games.agenda(sql, member), blocks.of(sql, member)


def take(sql: Connection, member: int, start: float, *, with_chat: bool) -> MemberNews:
    """`start` is when the uptime was 0, by the calendar."""
    row = sql.execute("SELECT news_read FROM members WHERE id = ?", (member,)).fetchone()
    read = row[0] if row else time.time()
    night = "SELECT 1 FROM nights WHERE planned > ? AND ends > ? AND NOT over"
    news = MemberNews(
        tuple(_endings(sql, member)),
        tuple(each.shown(start) for each in offers.to_member(sql, member, read)),
        chat.unread(sql, member, read) if with_chat else 0,
        tuple(game for game in slow_games.of_member(sql, member, start, read) if game.unread),
        bool(sql.execute(night, (read, time.time())).fetchone()),
    )
    if not news.is_empty:
        note_read(sql, member)
        sql.execute("DELETE FROM endings WHERE member = ?", (member,))
    return news


def note_read(sql: Connection, member: int) -> None:
    sql.execute("UPDATE members SET news_read = ? WHERE id = ?", (time.time(), member))


def note_look(sql: Connection, game: str, member: int, *, finished: bool) -> None:
    """What somebody has seen at a slow game is no news."""
    slow_games.note_look(sql, game, member)
    if finished:
        sql.execute("DELETE FROM endings WHERE game = ? AND member = ?", (game, member))


def ending(record: Record, seat: int | None) -> Ending:
    if seat in forfeits(record, Forfeit.ABSENT):
        return Ending.TIMED_OUT
    if (won := winner_of(record)) is None:
        return Ending.NO_WINNER
    return Ending.WON if won == seat else Ending.LOST


def _endings(sql: Connection, member: int) -> Iterator[Ended]:
    """The newest first."""
    for row in sql.execute(
        """SELECT game, how, name, seat, points_after - points_before AS change
        FROM endings LEFT JOIN seats USING (game, member) LEFT JOIN members ON id = challenged
        WHERE member = ? ORDER BY endings.rowid DESC LIMIT ?""",
        (member, _MOST_ENDINGS),
    ).fetchall():
        if row["how"]:
            yield Ended(Ending(row["how"]), (row["name"],) if row["name"] else ())
        elif game := games.load(sql, row["game"]):
            with suppress(ProblemError):  # a damaged game has no result
                record, seat = game.parse().record, row["seat"]
                names = slow_games.against(record, seat)
                yield Ended(ending(record, seat), names, row["game"], row["change"])
