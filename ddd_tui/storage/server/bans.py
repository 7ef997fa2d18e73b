"""The keys and networks that a server turns away."""

import time
from collections.abc import Iterable
from sqlite3 import Connection, Row

from ddd_tui.bus.admin_requests import BanEntry, BanKind
from ddd_tui.bus.identity import BROWSER_PREFIX, KEY_PREFIX

_GUESTS_PREFIX = "guests:"


def load_all(sql: Connection) -> list[BanEntry]:
    return [_ban(row) for row in sql.execute("SELECT * FROM bans ORDER BY rowid")]


def add(sql: Connection, bans: Iterable[BanEntry]) -> None:
    """Dated now. A ban that is there already stays as it is."""
    query = """INSERT OR IGNORE INTO bans (target, name, since, member)
        VALUES (:target, :name, :now, (SELECT id FROM members WHERE name = :name))"""
    rows = ({"target": _stored_target(ban), "name": ban.name, "now": time.time()} for ban in bans)
    sql.executemany(query, rows)


def remove(sql: Connection, bans: Iterable[BanEntry]) -> None:
    sql.executemany("DELETE FROM bans WHERE target = ?", ([_stored_target(ban)] for ban in bans))


def forget_name(sql: Connection, member: int, name: str) -> None:
    """The bans that were meant for them stay, without this name or any that they had before."""
    sql.execute("UPDATE bans SET name = NULL WHERE member = ? OR name = ?", (member, name))


def _stored_target(ban: BanEntry) -> str:
    return _GUESTS_PREFIX + ban.target if ban.kind is BanKind.GUESTS else ban.target


def _ban(row: Row) -> BanEntry:
    target = row["target"]
    if target.startswith(_GUESTS_PREFIX):
        kind = BanKind.GUESTS
    else:
        kind = BanKind.KEY if target.startswith((KEY_PREFIX, BROWSER_PREFIX)) else BanKind.ADDRESS
    return BanEntry(kind, target.removeprefix(_GUESTS_PREFIX), row["name"], row["since"])
