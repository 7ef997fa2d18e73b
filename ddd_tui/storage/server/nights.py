"""Club nights: when they are, who takes part, and each game's results."""

import json
import time
from sqlite3 import Connection, Row
from typing import NamedTuple

from ddd_tui.bus.night_view import NightMistake
from ddd_tui.engine import Move, Roll, read_step
from ddd_tui.engine.forfeits import forfeits, winner_of
from ddd_tui.storage.server.games import StoredGame

IN_OPEN_NIGHT = """EXISTS (SELECT 1 FROM night_players JOIN nights ON nights.id = night
    WHERE member = members.id AND NOT over)"""
"""A condition on `members`: they take part in a night that is not over."""


class StoredNight(NamedTuple):
    id: int
    name: str
    seats: int
    starts: float
    ends: float
    over: bool


class NightResult(NamedTuple):
    """One player's part in one game."""

    game: str
    seat: int
    people: int
    began: bool
    won: bool
    forfeited: bool
    given_away: float | None
    at_stake: float | None
    mistake: NightMistake | None

    @property
    def points(self) -> int:
        """So every game is worth one point a head."""
        return self.people * self.won


class NightPlayer(NamedTuple):
    id: int
    member: int | None
    """`None` once the member has been forgotten."""
    name: str
    paused: bool
    results: tuple[NightResult, ...]
    """The oldest first."""


def add(sql: Connection, name: str, seats: int, starts: float, ends: float) -> None:
    query = "INSERT INTO nights (name, seats, starts, ends, planned) VALUES (?, ?, ?, ?, ?)"
    sql.execute(query, (name, seats, starts, ends, time.time()))


def latest(sql: Connection, count: int = 1) -> list[StoredNight]:
    return [*map(_night, sql.execute("SELECT * FROM nights ORDER BY id DESC LIMIT ?", (count,)))]


def begun(sql: Connection) -> list[StoredNight]:
    """The latest first."""
    query = "SELECT * FROM nights WHERE over OR starts <= ? ORDER BY id DESC"
    return [*map(_night, sql.execute(query, (time.time(),)))]


def find(sql: Connection, night: int) -> StoredNight | None:
    return next(map(_night, sql.execute("SELECT * FROM nights WHERE id = ?", (night,))), None)


def set_end(sql: Connection, night: int, ends: float) -> None:
    sql.execute("UPDATE nights SET ends = min(ends, ?) WHERE id = ?", (ends, night))


def set_over(sql: Connection, night: int) -> None:
    sql.execute("UPDATE nights SET over = 1 WHERE id = ?", (night,))


def drop(sql: Connection, night: int) -> None:
    sql.execute("DELETE FROM nights WHERE id = ?", (night,))


def join(sql: Connection, night: int, member: int) -> None:
    """Also ends a pause."""
    sql.execute(
        """INSERT INTO night_players (night, member, name, paused)
        SELECT ?, id, name, 0 FROM members WHERE id = ?
        ON CONFLICT (member, night) DO UPDATE SET paused = 0""",
        (night, member),
    )


def pause(sql: Connection, night: int, members: list[int]) -> None:
    query = "UPDATE night_players SET paused = 1 WHERE night = ? AND member = ?"
    sql.executemany(query, ((night, member) for member in members))


def rename(sql: Connection, member: int, name: str) -> None:
    sql.execute("UPDATE night_players SET name = ? WHERE member = ?", (name, member))


def rename_merged(sql: Connection, member: int, name: str) -> None:
    """The places that `hand_over` could not move to this member."""
    sql.execute(
        """UPDATE night_players SET name = :name WHERE member IS NULL
        AND night IN (SELECT night FROM night_players WHERE member = :member)
        AND name IN (SELECT name FROM merged_names WHERE member = :member)""",
        {"member": member, "name": name},
    )


def hand_over(sql: Connection, giver: int, taker: int) -> None:
    """Move a member's places to another, but for the nights in which both took part."""
    sql.execute(
        """UPDATE OR IGNORE night_players
        SET member = :taker, name = (SELECT name FROM members WHERE id = :taker)
        WHERE member = :giver""",
        {"giver": giver, "taker": taker},
    )


def count_game(sql: Connection, game: StoredGame) -> None:
    """Give a decided game's players their results. A second call changes nothing."""
    record = game.record
    winner, forfeited, seating = winner_of(record), forfeits(record), record.seating
    for member, seat in game.members.items():
        result = (seat, seating.players, seat == seating.lineup[0], seat == winner)
        sql.execute(
            """INSERT OR IGNORE INTO night_results (player, game, seat, people, began, won,
            forfeited) SELECT id, ?, ?, ?, ?, ?, ? FROM night_players
            WHERE night = ? AND member = ?""",
            (game.id, *result, seat in forfeited, game.options.night, member),
        )


def grade(
    sql: Connection,
    player: int,
    game: str,
    stakes: tuple[float, float],
    mistake: NightMistake | None,
) -> None:
    sql.execute(
        """UPDATE night_results SET given_away = ?, at_stake = ?, mistake = ?
        WHERE player = ? AND game = ?""",
        (*stakes, mistake and json.dumps(mistake, default=str), player, game),
    )


def players(sql: Connection, night: int) -> list[NightPlayer]:
    results: dict[int, list[NightResult]] = {}
    for row in sql.execute(
        """SELECT night_results.* FROM night_results JOIN night_players AS p ON p.id = player
        WHERE night = ? ORDER BY night_results.id""",
        (night,),
    ):
        results.setdefault(row["player"], []).append(_result(row))
    query = "SELECT id, member, name, paused FROM night_players WHERE night = ? ORDER BY id"
    return [
        NightPlayer(id_, member, name, bool(paused), tuple(results.get(id_, ())))
        for id_, member, name, paused in sql.execute(query, (night,))
    ]


def _night(row: Row) -> StoredNight:
    times = row["starts"], row["ends"]
    return StoredNight(row["id"], row["name"], row["seats"], *times, bool(row["over"]))


def _result(row: Row) -> NightResult:
    mistake = None
    if row["mistake"]:
        turn, step, played, best, loss = json.loads(row["mistake"])
        mistake = NightMistake(turn, step, _move(played), _move(best), loss)
    flags = bool(row["began"]), bool(row["won"]), bool(row["forfeited"])
    stakes = row["given_away"], row["at_stake"]
    return NightResult(row["game"], row["seat"], row["people"], *flags, *stakes, mistake)


def _move(written: str) -> Move:
    move = read_step(written)
    assert not isinstance(move, Roll)
    return move


def latest_with_players(
    sql: Connection, count: int = 1
) -> list[tuple[StoredNight, list[NightPlayer]]]:
    return [(night, players(sql, night.id)) for night in latest(sql, count)]
