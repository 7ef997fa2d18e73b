"""The last lines of the lobby's chat."""

from sqlite3 import Connection

from ddd_tui.bus.room_view import ChatMessage

KEPT = 50


def add(sql: Connection, member: int, text: str) -> None:
    """Nothing is added for a member who has just been deleted."""
    query = (
        "INSERT INTO lobby_chat (member, name, text) SELECT id, name, ? FROM members WHERE id = ?"
    )
    sql.execute(query, (text, member))
    oldest = "DELETE FROM lobby_chat WHERE number <= (SELECT max(number) FROM lobby_chat) - ?"
    sql.execute(oldest, (KEPT,))


def load(sql: Connection) -> tuple[ChatMessage, ...]:
    rows = sql.execute("SELECT number, name, text FROM lobby_chat ORDER BY number")
    return tuple(ChatMessage(*row) for row in rows)


def drop_of(sql: Connection, member: int) -> None:
    sql.execute("DELETE FROM lobby_chat WHERE member = ?", (member,))
