"""The one-time codes that give a member a device, or invite a new member. Only hashes are kept."""

import time
from sqlite3 import Connection
from typing import NamedTuple

from ddd_tui.bus.identity import HOST


class LinkCode(NamedTuple):
    hash: str
    member: int | None
    """`None` invites somebody new."""
    name: str | None
    """For somebody new, if the host chose one."""
    sponsor: str
    expires: float


_COLUMNS = ", ".join(LinkCode._fields)


def add(sql: Connection, code: LinkCode) -> None:
    sql.execute(f"INSERT INTO link_codes ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", code)


def find(sql: Connection, hashed: str) -> LinkCode | None:
    query = f"SELECT {_COLUMNS} FROM link_codes WHERE hash = ? AND expires > ?"
    row = sql.execute(query, (hashed, time.time())).fetchone()
    return LinkCode(*row) if row else None


def still_open(sql: Connection) -> list[LinkCode]:
    query = f"SELECT {_COLUMNS} FROM link_codes WHERE expires > ?"
    return [LinkCode(*row) for row in sql.execute(query, (time.time(),))]


def named(sql: Connection) -> dict[str, str]:
    """The names in the host's invitations to somebody new, by their hashes."""
    return dict(sql.execute("SELECT hash, name FROM link_codes WHERE name IS NOT NULL").fetchall())


def use_up(sql: Connection, hashed: str) -> None:
    sql.execute("DELETE FROM link_codes WHERE hash = ?", (hashed,))


def withdraw(sql: Connection, member: int, *, invitations: bool) -> None:
    """The member's own codes, and if so asked the host's invitations to them."""
    query = "DELETE FROM link_codes WHERE member = ? AND (? OR sponsor != ?)"
    sql.execute(query, (member, invitations, HOST))


def drop_expired(sql: Connection) -> None:
    sql.execute("DELETE FROM link_codes WHERE expires <= ?", (time.time(),))
