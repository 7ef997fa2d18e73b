"""A server's members: their names, ratings and settings."""

import time
from collections.abc import Iterable
from sqlite3 import Connection, Row
from typing import NamedTuple

from ddd_tui.bus.admin_requests import MemberSummary
from ddd_tui.bus.identity import BROWSER_PREFIX, is_browser
from ddd_tui.bus.lobby_view import (
    GUEST_MARK,
    SETTLED_GAMES,
)
from ddd_tui.storage.server import nights
from ddd_tui.storage.server.games import CAN_GO_ON
from ddd_tui.storage.server.names import likeness

POINTS_A_UNIT = 40
COLUMNS = "members.id, name, guest, mu, sigma, games, wins, played_out"
# A guest has no history, so only a game or a night that goes on is a reason to remember one.
_HAS_NO_GAME = f"""NOT {nights.IN_OPEN_NIGHT} AND NOT EXISTS (
    SELECT 1 FROM seats JOIN games ON games.id = game
    WHERE member = members.id AND (NOT members.guest OR {CAN_GO_ON}))"""
# A device that came by a code stays, since a private server would not let it in again.
_IS_STALE = f"""{_HAS_NO_GAME} AND NOT EXISTS (
    SELECT 1 FROM devices WHERE member = members.id AND sponsor IS NOT NULL
) AND id NOT IN (SELECT member FROM offer_seats) AND NOT EXISTS (
    SELECT 1 FROM offers WHERE challenged = members.id
) AND (guest OR NOT EXISTS (SELECT 1 FROM progress WHERE member = members.id)) AND (
    seen < :before AND settings IS NULL AND members.games = 0
    OR seen < :hour_ago AND NOT has_played AND NOT EXISTS (
        SELECT 1 FROM devices WHERE member = members.id AND id NOT GLOB '{BROWSER_PREFIX}*'))"""


class Rating(NamedTuple):
    """openskill's estimate of a player's strength and its uncertainty, and their rated games."""

    mu: float = 25.0
    sigma: float = 25 / 3
    games: int = 0
    wins: int = 0
    played_out: bool = False
    """Whether they have played any of those games until one of its people had a place."""

    @property
    def points(self) -> int:
        """What the player is very likely worth at the least. A newcomer has 1000."""
        return round(1000 + POINTS_A_UNIT * (self.mu - 3 * self.sigma))


class Member(NamedTuple):
    """Somebody who plays here. A guest's only device is their return code."""

    id: int
    name: str
    guest: bool
    rating: Rating = Rating()

    @property
    def points(self) -> int | None:
        return self.rating.points if self.rating.games else None

    @property
    def provisional(self) -> bool:
        return self.rating.games < SETTLED_GAMES


def find(sql: Connection, member: int) -> Member | None:
    row = sql.execute(f"SELECT {COLUMNS} FROM members WHERE id = ?", (member,)).fetchone()
    return member_in(row) if row else None


def with_device(sql: Connection, device: str) -> Member | None:
    query = (
        f"SELECT {COLUMNS} FROM devices JOIN members ON members.id = member WHERE devices.id = ?"
    )
    row = sql.execute(query, (device,)).fetchone()
    return member_in(row) if row else None


def with_likeness(sql: Connection, likeness: str) -> Member | None:
    """Whoever has a name that looks like this."""
    row = sql.execute(f"SELECT {COLUMNS} FROM members WHERE likeness = ?", (likeness,)).fetchone()
    return member_in(row) if row else None


def add(sql: Connection, name: str, likeness: str, *, guest: bool) -> Member:
    """A new member, who has yet to be given a device."""
    values = {"name": name, "likeness": likeness, "guest": guest, "now": time.time()}
    member = sql.execute(
        """INSERT INTO members (guest, name, likeness, mu, sigma, games, wins, seen, news_read)
        VALUES (:guest, :name, :likeness, :mu, :sigma, :games, :wins, :now, :now)""",
        values | Rating()._asdict(),
    ).lastrowid
    assert member
    return Member(member, name, guest)


def delete(sql: Connection, member: int) -> None:
    """With their devices, codes and seats."""
    sql.execute("DELETE FROM members WHERE id = ?", (member,))


def summaries(sql: Connection) -> tuple[MemberSummary, ...]:
    """Of everybody but the guests, by name."""
    rows = sql.execute(
        f"""SELECT {COLUMNS}, seen,
            (SELECT count(*) FROM seats WHERE member = members.id AND NOT deleted) AS played,
            (SELECT group_concat(id, ' ') FROM devices WHERE member = members.id) AS devices
        FROM members WHERE NOT guest ORDER BY name COLLATE NOCASE"""
    )
    return tuple(
        MemberSummary(
            row["name"],
            member_in(row).points,
            row["played"],
            tuple(row["devices"].split()),
            row["seen"],
        )
        for row in rows
    )


def rename(sql: Connection, member: int, name: str, likeness: str) -> None:
    sql.execute("UPDATE members SET name = ?, likeness = ? WHERE id = ?", (name, likeness, member))
    nights.rename(sql, member, name)


def merged_names(sql: Connection, member: int) -> set[str]:
    query = "SELECT name FROM merged_names WHERE member = ?"
    return {row["name"] for row in sql.execute(query, (member,))}


def note_merged(sql: Connection, member: int, names: Iterable[str]) -> None:
    query = "INSERT OR IGNORE INTO merged_names (member, name) VALUES (?, ?)"
    sql.executemany(query, ((member, name) for name in names))


def last_seen(sql: Connection, member: int) -> float | None:
    row = sql.execute("SELECT seen FROM members WHERE id = ?", (member,)).fetchone()
    return row["seen"] if row else None


def note_leaving(sql: Connection, member: int) -> None:
    sql.execute("UPDATE members SET seen = ? WHERE id = ?", (time.time(), member))


def set_rating(sql: Connection, member: int, rating: Rating) -> None:
    sql.execute(
        """UPDATE members SET mu = :mu, sigma = :sigma, games = :games, wins = :wins,
        played_out = :played_out WHERE id = :id""",
        rating._asdict() | {"id": member},
    )


def has_yet_to_play(sql: Connection, device: str) -> bool:
    """Whether it is a browser that nobody has vouched for, by a code or by a game."""
    query = """SELECT 1 FROM devices JOIN members ON members.id = member
        WHERE devices.id = ? AND (has_played OR sponsor IS NOT NULL
            OR (SELECT count(*) FROM devices WHERE member = members.id) > 1)"""
    return is_browser(device) and not sql.execute(query, (device,)).fetchone()


def forget_guest(sql: Connection, member: int) -> bool:
    """Delete a guest and return True, unless they have a game to come back to."""
    query = f"DELETE FROM members WHERE id = ? AND guest AND {_HAS_NO_GAME}"
    return bool(sql.execute(query, (member,)).rowcount)


def stale(sql: Connection, before: float, rows: range) -> list[int]:
    """Among these rows, those who left nothing behind, and have not been seen since.

    A browser that sat down but never played is given only an hour.
    """
    query = f"SELECT id FROM members WHERE id >= :start AND id < :stop AND {_IS_STALE}"
    values = _times(before) | {"start": rows.start, "stop": rows.stop}
    return [row["id"] for row in sql.execute(query, values)]


def last_row(sql: Connection) -> int:
    return int(sql.execute("SELECT coalesce(max(id), 0) FROM members").fetchone()[0])


def drop_stale(sql: Connection, members: Iterable[int], before: float) -> None:
    """Delete those of them that are still stale, which frees their names."""
    rows = (_times(before) | {"id": member} for member in members)
    sql.executemany(f"DELETE FROM members WHERE id = :id AND {_IS_STALE}", rows)


def _times(before: float) -> dict[str, float]:
    return {"before": before, "hour_ago": time.time() - 3600}


def member_in(row: Row) -> Member:
    rating = Rating(row["mu"], row["sigma"], row["games"], row["wins"], bool(row["played_out"]))
    return Member(row["id"], row["name"], bool(row["guest"]), rating)


def named(sql: Connection, name: str) -> Member | None:
    """A guest may be named without their mark."""
    exact = with_likeness(sql, likeness(name))
    return exact or with_likeness(sql, likeness(GUEST_MARK + name))
