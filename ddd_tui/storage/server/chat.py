"""The last lines of the lobby's chat."""

from sqlite3 import Connection

from ddd_tui.bus.room_view import ChatMessage

KEPT = 50


def add(sql: Connection, member: int, name: str, text: str) -> None:
    query = """INSERT INTO lobby_chat (member, name, text)
        VALUES ((SELECT id FROM members WHERE id = ?), ?, ?)"""
    sql.execute(query, (member, name, text))
    sql.execute("DELETE FROM lobby_chat WHERE number <= last_insert_rowid() - ?", (KEPT,))


def load(sql: Connection) -> tuple[ChatMessage, ...]:
    rows = sql.execute("SELECT number, name, text FROM lobby_chat ORDER BY number")
    return tuple(ChatMessage(*row) for row in rows)


def drop_of(sql: Connection, member: int) -> None:
    sql.execute("DELETE FROM lobby_chat WHERE member = ?", (member,))
