"""The keys and browsers by which members are known."""

import time
from sqlite3 import Connection
from typing import NamedTuple


class Device(NamedTuple):
    id: str
    member: int
    label: str
    seen: float
    sponsor: str | None
    """Who lets it into a private server: the host, or the device that linked it."""


_COLUMNS = ", ".join(Device._fields)


def find(sql: Connection, device: str) -> Device | None:
    row = sql.execute(f"SELECT {_COLUMNS} FROM devices WHERE id = ?", (device,)).fetchone()
    return Device(*row) if row else None


def of(sql: Connection, member: int) -> list[Device]:
    """The oldest first."""
    query = f"SELECT {_COLUMNS} FROM devices WHERE member = ? ORDER BY added"
    return [Device(*row) for row in sql.execute(query, (member,))]


def members_labelled(sql: Connection, label: str) -> set[int]:
    return {row[0] for row in sql.execute("SELECT member FROM devices WHERE label = ?", (label,))}


def attach(sql: Connection, device: str, member: int, label: str, sponsor: str | None) -> None:
    """Make it this member's, whoever it belonged to."""
    now = time.time()
    sql.execute(
        "REPLACE INTO devices (id, member, label, sponsor, added, seen) VALUES (?, ?, ?, ?, ?, ?)",
        (device, member, label, sponsor, now, now),
    )


def remove(sql: Connection, device: str) -> None:
    sql.execute("DELETE FROM devices WHERE id = ?", (device,))


def note_seen(sql: Connection, member: int, device: str, label: str) -> None:
    now = time.time()
    sql.execute("UPDATE members SET seen = ? WHERE id = ?", (now, member))
    sql.execute("UPDATE devices SET seen = ?, label = ? WHERE id = ?", (now, label, device))
