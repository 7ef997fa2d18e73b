"""A server's games and matches. A game is stored as its record's header and its steps."""

import time
from collections.abc import Container, Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache
from sqlite3 import Connection, Row
from typing import NamedTuple

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import ChatMessage, RoomKind, RoomOptions
from ddd_tui.engine import Record, RuleError, read_record, read_step
from ddd_tui.runtime.recency import latest_credible
from ddd_tui.storage.server import chat

CAN_GO_ON = """(NOT games.finished OR EXISTS (
    SELECT 1 FROM matches WHERE matches.id = match_id AND open AND latest_game = games.id))"""
"""A condition on `games`: unfinished, or the latest of a match that has another to come."""

OPTION_COLUMNS = "private, for_rating, kind, turn_seconds, opener_sits, night, days"
OPTION_VALUES = ":" + OPTION_COLUMNS.replace(", ", ", :")

_IS_STALE = """changed < :before AND days IS NULL AND NOT (decided AND EXISTS (
    SELECT 1 FROM seats JOIN members ON members.id = member WHERE game = games.id AND NOT guest))"""
_read_step = cache(read_step)  # there are only a few thousand different steps


class Due(NamedTuple):
    """What a slow game waits for."""

    mover: int | None
    """`None` while the computer is to go on."""
    turn: int
    deadline: float
    """In the server's uptime."""


@dataclass(frozen=True)
class StoredGame:
    """A game as the server has it, seed and all."""

    id: str
    record: Record
    members: Mapping[int, int | None]
    """Each member's seat. Somebody who plays several seats, or none, has `None`."""
    code: str
    options: RoomOptions
    shared: bool = False
    """Whether it began with two members or more."""
    rated: bool = False
    due: Due | None = None
    chat: tuple[ChatMessage, ...] = ()
    """A slow game's, when it was loaded."""

    @property
    def competitive(self) -> bool:
        """Whether advice from the coach or from a watcher would be cheating."""
        return self.rated or self.options.kind is RoomKind.NIGHT


class GameText(NamedTuple):
    """How far a game has come, as it is stored: the header, and a line for each step."""

    header: str
    steps: str
    finished: bool
    decided: bool


class GameRow(NamedTuple):
    """A game as it was read. `parse` is slow, so it is left to the caller to pace."""

    row: Row
    members: Mapping[int, int | None]
    due: Due | None = None
    chat: tuple[ChatMessage, ...] = ()

    @property
    def changed(self) -> float:
        return float(self.row["changed"])

    @property
    def live(self) -> bool:
        """Whether it is under way among several members."""
        return bool(self.row["shared"] and not self.row["finished"])

    def parse(self) -> StoredGame:
        row = self.row
        try:
            steps = tuple(map(_read_step, row["steps"].splitlines()))
            record = replace(read_record(row["header"]), steps=steps)
            whole = record.position.finished == bool(row["finished"])
        except RuleError:
            whole = False
        if not whole:
            raise ProblemError("store.damaged", game=row["id"])
        rest = bool(row["shared"]), bool(row["rated"]), self.due, self.chat
        return StoredGame(row["id"], record, self.members, row["code"], options(row), *rest)


def options(row: Row) -> RoomOptions:
    """From the columns that games and rooms both have."""
    return RoomOptions(
        private=bool(row["private"]),
        rated=bool(row["for_rating"]),
        kind=RoomKind(row["kind"]),
        turn_seconds=row["turn_seconds"],
        opener_sits=bool(row["opener_sits"]),
        night=row["night"],
        days=row["days"],
    )


def option_columns(options: RoomOptions) -> dict[str, object]:
    """The values for `OPTION_VALUES`."""
    columns = asdict(options)
    return {"for_rating": columns.pop("rated")} | columns


def update(sql: Connection, game: str, text: GameText) -> bool:
    """False if there is no such game yet, or it is a finished rated one, which is final."""
    query = """UPDATE games SET header = ?, steps = ?, finished = ?, decided = ?, changed = ?
        WHERE id = ? AND NOT (finished AND rated)"""
    values = (text.header, text.steps, text.finished, text.decided, time.time(), game)
    return bool(sql.execute(query, values).rowcount)


def save(sql: Connection, game: StoredGame, text: GameText, match_id: str | None) -> bool:
    """Update or add the game. False if it was final already."""
    if update(sql, game.id, text):
        return True
    values = text._asdict() | {"id": game.id, "now": time.time(), "code": game.code}
    values |= {"shared": game.shared, "rated": game.rated, "match": match_id}
    inserted = sql.execute(
        f"""INSERT INTO games (id, finished, decided, changed, shared, rated, match_id, code,
            {OPTION_COLUMNS}, header, steps)
        VALUES (:id, :finished, :decided, :now, :shared, :rated, :match, :code,
            {OPTION_VALUES}, :header, :steps)
        ON CONFLICT (id) DO NOTHING""",
        values | option_columns(game.options),
    ).rowcount
    if inserted:
        sql.executemany(
            "INSERT INTO seats (game, member, seat) SELECT ?, id, ? FROM members WHERE id = ?",
            [(game.id, seat, member) for member, seat in game.members.items()],
        )
        sql.executemany(
            "UPDATE members SET has_played = 1 WHERE id = ?", ([each] for each in game.members)
        )
    return bool(inserted)


def save_match(sql: Connection, match_id: str, target: int, game: str, *, is_open: bool) -> None:
    """Note a match's latest game, and whether it can go on."""
    sql.execute(
        """INSERT INTO matches (id, target, latest_game, open, changed) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE
        SET latest_game = excluded.latest_game, open = excluded.open, changed = excluded.changed""",
        (match_id, target, game, is_open, time.time()),
    )


def note_points(sql: Connection, game: str, member: int, before: int, after: int) -> None:
    query = "UPDATE seats SET points_before = ?, points_after = ? WHERE game = ? AND member = ?"
    sql.execute(query, (before, after, game, member))


def load(sql: Connection, game: str) -> GameRow | None:
    row = sql.execute(
        f"""SELECT id, finished, changed, shared, rated, code, {OPTION_COLUMNS}, header, steps
        FROM games WHERE id = ?""",
        (game,),
    ).fetchone()
    seats = sql.execute("SELECT member, seat FROM seats WHERE game = ? ORDER BY seat", (game,))
    members = {seat["member"]: seat["seat"] for seat in seats}
    if not (row and row["days"]):
        return GameRow(row, members) if row else None
    query = "SELECT mover, turn, deadline FROM slow_games WHERE game = ?"
    due = sql.execute(query, (game,)).fetchone()
    return GameRow(row, members, due and Due(*due), chat.of_game(sql, game))


def load_all(sql: Connection, games: Iterable[str]) -> list[GameRow]:
    return [row for game in games if (row := load(sql, game))]


def can_go_on(sql: Connection, game: str) -> bool:
    return bool(
        sql.execute(f"SELECT 1 FROM games WHERE id = ? AND {CAN_GO_ON}", (game,)).fetchone()
    )


def to_continue(sql: Connection, member: int) -> list[str]:
    """The ids of a member's games that can go on, the latest first, but for slow ones."""
    return _of_member(sql, member, f"days IS NULL AND {CAN_GO_ON}")


def latest_in(sql: Connection, code: str, member: int) -> GameRow | None:
    """The member's latest game in the room of this code, finished or not."""
    query = """SELECT games.id FROM seats JOIN games ON games.id = game
        WHERE member = ? AND code = ? ORDER BY games.rowid DESC"""
    row = sql.execute(query, (member, code)).fetchone()
    return load(sql, row["id"]) if row else None


def history(sql: Connection, member: int) -> list[str]:
    """The ids of all a member's games, the latest first."""
    return _of_member(sql, member, "TRUE")


def forfeited_since_seen(sql: Connection, member: int) -> list[str]:
    """Those in which a bot has taken the member's result since they last connected."""
    return _of_member(
        sql,
        member,
        """days IS NULL AND changed > (SELECT seen FROM members WHERE members.id = member)
        AND header GLOB '*forfeit: ' || seat || ' after *'""",
    )


def delete_for(sql: Connection, game: str, member: int) -> None:
    """Take a game out of one member's history, and delete it if it is in nobody else's."""
    sql.execute("UPDATE seats SET deleted = 1 WHERE game = ? AND member = ?", (game, member))
    if not sql.execute("SELECT 1 FROM seats WHERE game = ? AND NOT deleted", (game,)).fetchone():
        drop(sql, game)


def seats_of(sql: Connection, member: int) -> dict[str, int | None]:
    """By game, also those that the member has taken out of their history."""
    rows = sql.execute("SELECT game, seat FROM seats WHERE member = ?", (member,))
    return {row["game"]: row["seat"] for row in rows}


def hand_over(sql: Connection, giver: int, taker: int) -> None:
    """Move a member's games to another, but for those in which both have a seat."""
    sql.execute("UPDATE OR IGNORE seats SET member = ? WHERE member = ?", (taker, giver))
    sql.execute(
        """UPDATE members SET has_played = 1
        WHERE id = ? AND (SELECT has_played FROM members WHERE id = ?)""",
        (taker, giver),
    )


def set_header(sql: Connection, game: str, header: str) -> None:
    sql.execute("UPDATE games SET header = ? WHERE id = ?", (header, game))


def close_match_of(sql: Connection, game: str) -> None:
    query = "UPDATE matches SET open = 0 WHERE id = (SELECT match_id FROM games WHERE id = ?)"
    sql.execute(query, (game,))


def unfinished_shared(sql: Connection) -> list[str]:
    """But for slow games, which are loaded when somebody looks at them."""
    query = "SELECT id FROM games WHERE shared AND NOT finished AND days IS NULL"
    return [row["id"] for row in sql.execute(query)]


def drop(sql: Connection, game: str) -> None:
    """Delete a game, and its match if that has no other."""
    row = sql.execute("SELECT match_id FROM games WHERE id = ?", (game,)).fetchone()
    sql.execute("DELETE FROM games WHERE id = ?", (game,))
    sql.execute(
        """DELETE FROM matches
        WHERE id = :id AND NOT EXISTS (SELECT 1 FROM games WHERE match_id = :id)""",
        {"id": row["match_id"] if row else None},
    )


def keep_latest_solo(sql: Connection, member: int, count: int, in_use: Container[object]) -> None:
    """Delete all but so many of the member's undecided games in which nobody else sits."""
    for game in _of_member(sql, member, "NOT decided AND NOT shared")[count:]:
        if game not in in_use:
            drop(sql, game)


def stale(sql: Connection, before: float, rows: range) -> list[str]:
    """Among these rows, old games that are undecided, or in the history of only guests."""
    query = f"SELECT id FROM games WHERE rowid >= :start AND rowid < :stop AND {_IS_STALE}"
    values = {"before": before, "start": rows.start, "stop": rows.stop}
    return [row["id"] for row in sql.execute(query, values)]


def pages_to_expire(sql: Connection, size: int) -> list[range]:
    """The runs of so many rows that hold any game but a slow one."""
    query = "SELECT DISTINCT rowid / ? FROM games WHERE days IS NULL"
    return [range(size * page, size * (page + 1)) for (page,) in sql.execute(query, (size,))]


def drop_stale(sql: Connection, games: Iterable[str], before: float) -> int:
    """Delete those of them that are still stale, and say how many."""
    query = f"SELECT 1 FROM games WHERE id = :id AND {_IS_STALE}"
    still = [id_ for id_ in games if sql.execute(query, {"id": id_, "before": before}).fetchone()]
    for game in still:
        drop(sql, game)
    return len(still)


def close_stale_matches(sql: Connection, before: float) -> None:
    sql.execute("UPDATE matches SET open = 0 WHERE open AND changed < ?", (before,))


def _of_member(sql: Connection, member: int, condition: str) -> list[str]:
    """The latest first. One that was stored while the clock was ahead goes last."""
    query = f"""SELECT games.id FROM seats JOIN games ON games.id = game
        WHERE member = ? AND NOT deleted AND {condition} ORDER BY changed > ?, changed DESC"""
    return [row["id"] for row in sql.execute(query, (member, latest_credible()))]


def load_own(sql: Connection, game: str, member: int) -> GameRow:
    row = load(sql, game)
    if not (row and member in row.members):
        raise ProblemError("lobby.game_gone")
    return row


def load_to_continue(sql: Connection, game_id: str) -> GameRow | None:
    return load(sql, game_id) if can_go_on(sql, game_id) else None
