"""Whose move each slow game waits for, and until when. Times are in the server's uptime."""

import json
import time
from collections.abc import Iterable
from contextlib import suppress
from sqlite3 import Connection

from ddd_tui.bus.lobby_view import Agenda
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.slow_view import SlowGame
from ddd_tui.engine import Record, RuleError, read_record
from ddd_tui.storage.server import chat, games
from ddd_tui.storage.server.games import GameRow, StoredGame


def uptime(sql: Connection) -> float:
    return float(sql.execute("SELECT seconds FROM uptime").fetchone()[0])


def note_uptime(sql: Connection, now: float) -> None:
    sql.execute("UPDATE uptime SET seconds = max(seconds, ?)", (now,))


def has_deadlines(sql: Connection) -> bool:
    return bool(sql.execute("SELECT 1 FROM slow_games UNION ALL SELECT 1 FROM offers").fetchone())


def save(sql: Connection, game: StoredGame, playing: Iterable[int], now: float) -> None:
    """The game goes on for the seats that are `playing`."""
    drop(sql, game.id)
    if game.due:
        sql.execute(
            "INSERT INTO slow_games VALUES (?, ?, ?, ?, ?)", (game.id, game.code, *game.due)
        )
        sql.execute(
            """INSERT INTO slow_players SELECT member, game, seat IS ? FROM seats
            WHERE game = ? AND seat IN (SELECT value FROM json_each(?))""",
            (game.due.mover, game.id, json.dumps(list(playing))),
        )
        note_uptime(sql, now)


def plays_in(sql: Connection, game: str, member: int) -> bool:
    query = "SELECT 1 FROM slow_players WHERE game = ? AND member = ?"
    return bool(sql.execute(query, (game, member)).fetchone())


def note_ending(sql: Connection, game: str, member: int) -> None:
    """For the member's news."""
    query = "INSERT OR IGNORE INTO endings (game, member) SELECT ?, id FROM members WHERE id = ?"
    sql.execute(query, (game, member))


def drop(sql: Connection, game: str) -> None:
    sql.execute("DELETE FROM slow_games WHERE game = ?", (game,))


def with_code(sql: Connection, code: str, member: int) -> GameRow | None:
    """The one under way. A member's finished game stands for its match, if that goes on."""
    row = sql.execute(
        """SELECT game FROM slow_games WHERE code = :code UNION ALL
        SELECT latest_game FROM seats JOIN games ON games.id = game
        JOIN matches ON matches.id = match_id WHERE member = :member AND code = :code""",
        {"code": code, "member": member},
    ).fetchone()
    found = games.load(sql, row["game"]) if row else games.latest_in(sql, code, member)
    return found if found and found.row["days"] else None


def overdue(sql: Connection, now: float, most: int) -> list[GameRow]:
    query = "SELECT game FROM slow_games WHERE deadline <= ? ORDER BY deadline LIMIT ?"
    return games.load_all(sql, [row["game"] for row in sql.execute(query, (now, most))])


def seating(sql: Connection, member: int) -> list[GameRow]:
    """Also those that go on without the member."""
    query = "SELECT game FROM seats JOIN slow_games USING (game) WHERE member = ?"
    return games.load_all(sql, [row["game"] for row in sql.execute(query, (member,))])


def agenda(sql: Connection, member: int) -> Agenda:
    moves, playing, offered, challenges = sql.execute(
        """SELECT total(moves), count(*),
            (SELECT count(*) FROM offer_seats WHERE member = :member),
            (SELECT count(*) FROM offers WHERE challenged = :member)
        FROM slow_players WHERE member = :member""",
        {"member": member},
    ).fetchone()
    return Agenda(int(moves), challenges, playing + offered + challenges)


def of_member(sql: Connection, member: int, start: float, read: float = 0) -> tuple[SlowGame, ...]:
    """`start` is when the uptime was 0, by the calendar. Chat counts as `read` up to that time."""
    listed = []
    for row in sql.execute(
        """SELECT id, games.code, header, seat, moves, deadline, days, rated, looked
        FROM slow_players JOIN slow_games USING (game) JOIN seats USING (game, member)
        JOIN games ON id = game WHERE member = ? ORDER BY moves DESC, deadline""",
        (member,),
    ).fetchall():
        with suppress(RuleError):  # it is dropped when its time is up
            names = against(read_record(row["header"]), row["seat"])
            unread = chat.unread(sql, member, max(row["looked"], read), row["id"])
            terms = start + row["deadline"], row["days"], bool(row["rated"])
            listed.append(SlowGame(row["code"], names, bool(row["moves"]), *terms, unread))
    return tuple(listed)


def against(record: Record, seat: int | None) -> tuple[str, ...]:
    players = record.players[: record.seating.players]
    return tuple(each.name for number, each in enumerate(players) if number != seat)


def note_look(sql: Connection, game: str, member: int) -> None:
    sql.execute(
        """UPDATE seats SET looked = ? WHERE game = ? AND member = ?
        AND looked < (SELECT max(said) FROM game_chat WHERE game = seats.game)""",
        (time.time(), game, member),
    )


def hand_over(sql: Connection, giver: int, taker: int) -> None:
    """Before their seats move. Raises `ProblemError` if they play each other."""
    if any(taker in row.members for row in seating(sql, giver)):
        raise ProblemError("slow.link_rivals")
    for table in ("slow_players", "game_chat", "endings"):
        sql.execute(f"UPDATE OR IGNORE {table} SET member = ? WHERE member = ?", (taker, giver))
