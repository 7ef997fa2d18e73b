"""A server's members: their devices, names, ratings and settings."""

import time
from collections.abc import Iterable
from sqlite3 import Connection, Row
from typing import NamedTuple

from ddd_tui.bus.lobby_view import LEADERBOARD_PAGE, SETTLED_GAMES, LeaderboardPage, LeaderboardRow
from ddd_tui.storage.server.games import CAN_GO_ON

_COLUMNS = "members.id, name, guest, mu, sigma, games, wins"
_SCORE = "mu - 3 * sigma"  # as in the index
# A guest has no history, so only a game that can go on is a reason to remember one.
_HAS_NO_GAME = f"""NOT EXISTS (
    SELECT 1 FROM seats JOIN games ON games.id = game
    WHERE member = members.id AND (NOT members.guest OR {CAN_GO_ON}))"""
_IS_STALE = f"seen < :before AND settings IS NULL AND {_HAS_NO_GAME}"


class Rating(NamedTuple):
    """openskill's estimate of a player's strength and its uncertainty, and their rated games."""

    mu: float = 25.0
    sigma: float = 25 / 3
    games: int = 0
    wins: int = 0

    @property
    def points(self) -> int:
        """What the player is very likely worth at the least. A newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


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
    row = sql.execute(f"SELECT {_COLUMNS} FROM members WHERE id = ?", (member,)).fetchone()
    return _member(row) if row else None


def with_device(sql: Connection, device: str) -> Member | None:
    query = (
        f"SELECT {_COLUMNS} FROM devices JOIN members ON members.id = member WHERE devices.id = ?"
    )
    row = sql.execute(query, (device,)).fetchone()
    return _member(row) if row else None


def with_likeness(sql: Connection, likeness: str) -> Member | None:
    """Whoever has a name that looks like this."""
    row = sql.execute(f"SELECT {_COLUMNS} FROM members WHERE likeness = ?", (likeness,)).fetchone()
    return _member(row) if row else None


def devices(sql: Connection, member: int) -> list[str]:
    query = "SELECT id FROM devices WHERE member = ? ORDER BY added"
    return [row["id"] for row in sql.execute(query, (member,))]


def add(sql: Connection, device: str, name: str, likeness: str, *, guest: bool) -> Member:
    """A new member, with this one device."""
    values = {"name": name, "likeness": likeness, "guest": guest, "now": time.time()}
    member = sql.execute(
        """INSERT INTO members (guest, name, likeness, mu, sigma, games, wins, seen)
        VALUES (:guest, :name, :likeness, :mu, :sigma, :games, :wins, :now)""",
        values | Rating()._asdict(),
    ).lastrowid
    assert member
    sql.execute(
        "INSERT INTO devices (id, member, added, seen) VALUES (:device, :member, :now, :now)",
        values | {"device": device, "member": member},
    )
    return Member(member, name, guest)


def note_seen(sql: Connection, member: int, device: str) -> None:
    now = time.time()
    sql.execute("UPDATE members SET seen = ? WHERE id = ?", (now, member))
    sql.execute("UPDATE devices SET seen = ? WHERE id = ?", (now, device))


def rename(sql: Connection, member: int, name: str, likeness: str) -> None:
    sql.execute("UPDATE members SET name = ?, likeness = ? WHERE id = ?", (name, likeness, member))


def set_rating(sql: Connection, member: int, rating: Rating) -> None:
    sql.execute(
        "UPDATE members SET mu = :mu, sigma = :sigma, games = :games, wins = :wins WHERE id = :id",
        rating._asdict() | {"id": member},
    )


def settings(sql: Connection, member: int) -> str | None:
    row = sql.execute("SELECT settings FROM members WHERE id = ?", (member,)).fetchone()
    return row["settings"] if row else None


def set_settings(sql: Connection, member: int, text: str) -> None:
    sql.execute("UPDATE members SET settings = ? WHERE id = ?", (text, member))


def leaderboard(sql: Connection, skip: int, member: int) -> LeaderboardPage:
    """The page that follows the `skip` best, as this member sees it."""
    (total,) = sql.execute("SELECT count(*) FROM members WHERE games > 0").fetchone()
    skip = max(min(skip, total), 0)
    found = sql.execute(
        f"""SELECT {_COLUMNS} FROM members WHERE games > 0
        ORDER BY {_SCORE} DESC, name LIMIT ? OFFSET ?""",
        (LEADERBOARD_PAGE, skip),
    )
    rows = tuple(_ranked(rank, _member(row)) for rank, row in enumerate(found, start=skip + 1))
    return LeaderboardPage(rows, skip, total, _own_row(sql, member))


def forget_guest(sql: Connection, member: int) -> bool:
    """Delete a guest and return True, unless they have a game to come back to."""
    query = f"DELETE FROM members WHERE id = ? AND guest AND {_HAS_NO_GAME}"
    return bool(sql.execute(query, (member,)).rowcount)


def stale(sql: Connection, before: float, rows: range) -> list[int]:
    """Among these rows, those who left nothing behind, and have not been seen since."""
    query = f"SELECT id FROM members WHERE id >= :start AND id < :stop AND {_IS_STALE}"
    values = {"before": before, "start": rows.start, "stop": rows.stop}
    return [row["id"] for row in sql.execute(query, values)]


def last_row(sql: Connection) -> int:
    return int(sql.execute("SELECT coalesce(max(id), 0) FROM members").fetchone()[0])


def drop_stale(sql: Connection, members: Iterable[int], before: float) -> None:
    """Delete those of them that are still stale, which frees their names."""
    rows = ({"id": member, "before": before} for member in members)
    sql.executemany(f"DELETE FROM members WHERE id = :id AND {_IS_STALE}", rows)


def _own_row(sql: Connection, member: int) -> LeaderboardRow | None:
    own = find(sql, member)
    if not (own and own.rating.games):
        return None
    (ahead,) = sql.execute(
        f"""SELECT count(*) FROM members
        WHERE games > 0 AND {_SCORE} >= :score AND ({_SCORE} > :score OR name < :name)""",
        {"score": own.rating.mu - 3 * own.rating.sigma, "name": own.name},
    ).fetchone()
    return _ranked(ahead + 1, own)


def _ranked(rank: int, member: Member) -> LeaderboardRow:
    rating = member.rating
    return LeaderboardRow(rank, member.name, rating.points, rating.games, rating.wins)


def _member(row: Row) -> Member:
    rating = Rating(row["mu"], row["sigma"], row["games"], row["wins"])
    return Member(row["id"], row["name"], bool(row["guest"]), rating)
