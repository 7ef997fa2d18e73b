"""The keys and networks that a server turns away."""

import time
from sqlite3 import Connection


def load_all(sql: Connection) -> list[str]:
    return [row["target"] for row in sql.execute("SELECT target FROM bans ORDER BY rowid")]


def add(sql: Connection, target: str, name: str | None) -> None:
    query = "INSERT OR IGNORE INTO bans (target, name, since) VALUES (?, ?, ?)"
    sql.execute(query, (target, name, time.time()))


def remove(sql: Connection, target: str) -> None:
    sql.execute("DELETE FROM bans WHERE target = ?", (target,))
