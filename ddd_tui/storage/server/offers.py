"""Slow tables and challenges that wait for their players. Each function is one transaction."""

import time
from collections.abc import Callable
from sqlite3 import Connection, Row
from typing import NamedTuple

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import RoomOptions, SeatView
from ddd_tui.bus.slow_view import MOST_SLOW_GAMES, Ending, SlowOffer
from ddd_tui.config.game import GameConfig
from ddd_tui.storage.server import blocks, game_steps, games, members, rooms, slow_games
from ddd_tui.storage.server.games import OPTION_COLUMNS, OPTION_VALUES, StoredGame
from ddd_tui.storage.server.members import Member


class StoredOffer(NamedTuple):
    code: str
    config: GameConfig
    options: RoomOptions
    people: tuple[Member, ...]
    """In the order in which they sat down."""
    challenged: Member | None
    deadline: float
    """In the server's uptime."""

    @property
    def concerned(self) -> set[int]:
        return {each.id for each in (*self.people, self.challenged) if each}

    def shown(self, start: float) -> SlowOffer:
        """`start` is when the uptime was 0, by the calendar."""
        people = tuple(SeatView(p.name, p.points, provisional=p.provisional) for p in self.people)
        challenged, lapses = self.challenged and self.challenged.name, start + self.deadline
        return SlowOffer(self.code, self.config, self.options, people, challenged, lapses)


def add(sql: Connection, offer: StoredOffer, now: float) -> StoredOffer:
    """A challenge that waits already on the same terms is given in its place."""
    (maker,), rival = offer.people, offer.challenged
    if rival and (waiting := _check_challenge(sql, offer, maker, rival)):
        return waiting
    _check_room_for(sql, maker)
    values = games.option_columns(offer.options) | rooms.config_columns(offer.config)
    values |= {"code": offer.code, "challenged": rival and rival.id, "deadline": offer.deadline}
    sql.execute(
        f"""INSERT INTO offers (code, {OPTION_COLUMNS}, header, target, challenged, made, deadline)
        VALUES (:code, {OPTION_VALUES}, :header, :target, :challenged, :made, :deadline)""",
        values | {"made": time.time()},
    )
    _seat(sql, offer.code, maker)
    slow_games.note_uptime(sql, now)
    return offer


def take(
    sql: Connection,
    code: str,
    member: Member,
    game_of: Callable[[StoredOffer], StoredGame],
    now: float,
) -> tuple[StoredOffer, StoredGame | None]:
    """Sit down, or as its maker start it. Gives the game too, if that has begun."""
    offer = find(sql, code)
    if not offer or offer.deadline <= now:
        raise ProblemError("slow.gone")
    seated = [each.id for each in offer.people]
    if member.id not in seated:
        if offer.challenged and offer.challenged.id != member.id:
            raise ProblemError("slow.for_another", name=offer.challenged.name)
        for each in offer.people:
            _check_not_blocked(sql, member, each)
        _check_room_for(sql, member)
        _seat(sql, code, member)
        offer = offer._replace(people=(*offer.people, member))
    elif seated == [member.id]:
        raise ProblemError("room.nobody_seated")
    if len(offer.people) < offer.config.seating.players and member.id != seated[0]:
        return offer, None
    _drop(sql, code)
    game_steps.begin_slow(sql, game := game_of(offer), now)
    return offer, game


def leave(sql: Connection, code: str, member: int) -> StoredOffer:
    offer = find(sql, code)
    if not (offer and member in offer.concerned):
        raise ProblemError("slow.gone")
    if offer.challenged and offer.challenged.id == member:
        _end(sql, offer, Ending.DECLINED)
    sql.execute("DELETE FROM offer_seats WHERE code = ? AND member = ?", (code, member))
    if [each.id for each in offer.people] == [member]:
        _drop(sql, code)
    return offer


def leave_all(sql: Connection, member: int) -> list[StoredOffer]:
    return [
        leave(sql, each.code, member) for each in of_member(sql, member) + to_member(sql, member)
    ]


def lapse(sql: Connection, now: float) -> list[StoredOffer]:
    lapsed = _where(sql, "deadline <= ? LIMIT 100", now)
    for offer in lapsed:
        _end(sql, offer, Ending.LAPSED)
    return lapsed


def block(sql: Connection, member: int, other: int) -> None:
    """It declines their challenge too."""
    blocks.add(sql, member, other)
    if waiting := _challenge(sql, other, member):
        _end(sql, waiting, Ending.DECLINED)


def hand_over(sql: Connection, giver: int, taker: int) -> None:
    """But for those that concern both."""
    for offer in of_member(sql, giver) + to_member(sql, giver):
        if taker in offer.concerned:
            leave(sql, offer.code, giver)
    sql.execute("UPDATE offer_seats SET member = ? WHERE member = ?", (taker, giver))
    sql.execute("UPDATE offers SET challenged = ? WHERE challenged = ?", (taker, giver))


def find(sql: Connection, code: str) -> StoredOffer | None:
    return next(iter(_where(sql, "code = ?", code)), None)


def of_member(sql: Connection, member: int) -> list[StoredOffer]:
    seated = "code IN (SELECT code FROM offer_seats WHERE member = ?)"
    return _where(sql, f"{seated} ORDER BY deadline", member)


def to_member(sql: Connection, member: int, since: float = 0) -> list[StoredOffer]:
    return _where(sql, "challenged = ? AND made > ? ORDER BY deadline", member, since)


def public(sql: Connection, most: int) -> list[StoredOffer]:
    """Those that have waited longest."""
    return _where(sql, "challenged IS NULL AND NOT private ORDER BY deadline LIMIT ?", most)


def _check_challenge(
    sql: Connection, offer: StoredOffer, maker: Member, rival: Member
) -> StoredOffer | None:
    _check_not_blocked(sql, maker, rival)
    if _challenge(sql, rival.id, maker.id):
        raise ProblemError("challenge.theirs_first", name=rival.name)
    if waiting := _challenge(sql, maker.id, rival.id):
        if (waiting.options, waiting.config.target) != (offer.options, offer.config.target):
            raise ProblemError("slow.challenged_already", name=rival.name)
    elif slow_games.agenda(sql, rival.id).challenges >= MOST_SLOW_GAMES:
        raise ProblemError("slow.swamped", name=rival.name, count=MOST_SLOW_GAMES)
    return waiting


def _check_not_blocked(sql: Connection, member: Member, other: Member) -> None:
    if member.id in blocks.of(sql, other.id):
        raise ProblemError("challenge.blocked", name=other.name)


def _check_room_for(sql: Connection, member: Member) -> None:
    agenda = slow_games.agenda(sql, member.id)
    if agenda.in_all - agenda.challenges >= MOST_SLOW_GAMES:
        raise ProblemError("slow.too_many", count=MOST_SLOW_GAMES)


def _challenge(sql: Connection, maker: int, rival: int) -> StoredOffer | None:
    return next((each for each in to_member(sql, rival) if each.people[0].id == maker), None)


def _seat(sql: Connection, code: str, member: Member) -> None:
    sql.execute("INSERT INTO offer_seats (code, member) VALUES (?, ?)", (code, member.id))


def _end(sql: Connection, offer: StoredOffer, how: Ending) -> None:
    rows = ((each.id, how, offer.challenged and offer.challenged.id) for each in offer.people)
    sql.executemany("INSERT INTO endings (member, how, challenged) VALUES (?, ?, ?)", rows)
    _drop(sql, offer.code)


def _drop(sql: Connection, code: str) -> None:
    sql.execute("DELETE FROM offers WHERE code = ?", (code,))


def _where(sql: Connection, condition: str, *values: object) -> list[StoredOffer]:
    rows = sql.execute(f"SELECT * FROM offers WHERE {condition}", values).fetchall()
    return [_offer(sql, row, config) for row in rows if (config := rooms.config_in(row))]


def _offer(sql: Connection, row: Row, config: GameConfig) -> StoredOffer:
    query = "SELECT member FROM offer_seats WHERE code = ? ORDER BY number"
    seated = [members.find(sql, each[0]) for each in sql.execute(query, (row["code"],)).fetchall()]
    people, challenged = tuple(filter(None, seated)), members.find(sql, row["challenged"] or 0)
    return StoredOffer(row["code"], config, games.options(row), people, challenged, row["deadline"])
