"""The last lines of the lobby's chat, and of each slow game's."""

import time
from sqlite3 import Connection

from ddd_tui.bus.room_view import ChatMessage

KEPT, KEPT_WITH_A_GAME = 50, 100
_COLUMNS = ", ".join(ChatMessage._fields)


def add(sql: Connection, member: int, text: str) -> None:
    """Nothing is added for a member who has just been deleted."""
    sql.execute(
        """INSERT INTO lobby_chat (member, name, text, said)
        SELECT id, name, ?, ? FROM members WHERE id = ?""",
        (text, time.time(), member),
    )
    oldest = "DELETE FROM lobby_chat WHERE number <= (SELECT max(number) FROM lobby_chat) - ?"
    sql.execute(oldest, (KEPT,))


def load(sql: Connection) -> tuple[ChatMessage, ...]:
    rows = sql.execute(f"SELECT {_COLUMNS} FROM lobby_chat ORDER BY number")
    return tuple(ChatMessage(*row) for row in rows)


def drop_of(sql: Connection, member: int) -> None:
    sql.execute("DELETE FROM lobby_chat WHERE member = ?", (member,))


def add_to_game(sql: Connection, game: str, line: ChatMessage) -> None:
    sql.execute(
        f"""INSERT INTO game_chat (game, {_COLUMNS})
        SELECT :game, :number, :name, :text, id, :said FROM members WHERE id = :member""",
        line._asdict() | {"game": game},
    )
    oldest = "DELETE FROM game_chat WHERE game = ? AND number <= ?"
    sql.execute(oldest, (game, line.number - KEPT_WITH_A_GAME))


def of_game(sql: Connection, game: str) -> tuple[ChatMessage, ...]:
    rows = sql.execute(f"SELECT {_COLUMNS} FROM game_chat WHERE game = ? ORDER BY number", (game,))
    return tuple(ChatMessage(*row) for row in rows)


def unread(sql: Connection, member: int, since: float, game: str | None = None) -> int:
    """In the lobby or in this game: the lines of others, whom the member has not blocked."""
    chat = "game_chat WHERE game = :game AND" if game else "lobby_chat WHERE"
    query = f"""SELECT count(*) FROM {chat} said > :since AND member IS NOT :member
        AND coalesce(member, 0) NOT IN (SELECT blocked FROM blocks WHERE blocks.member = :member)"""
    return int(sql.execute(query, {"member": member, "since": since, "game": game}).fetchone()[0])
