"""Forfeits, and what they do to a game's result: a forfeited seat is behind everybody."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace
from enum import StrEnum, auto

from ddd_tui.engine.dice import Colour
from ddd_tui.engine.position import Position
from ddd_tui.engine.record import Record
from ddd_tui.engine.seating import Seating

_LINE = re.compile(r"([0-9]) after ([0-9]{1,9}) ?, ?(resigned|absent)", re.IGNORECASE)


class Forfeit(StrEnum):
    """Why a seat was forfeited."""

    RESIGNED = auto()
    ABSENT = auto()


def forfeits(record: Record, why: Forfeit | None = None) -> frozenset[int]:
    """The seats that forfeited, for this reason or any. A line that names no seat is only text."""
    lines = (_LINE.fullmatch(value) for key, value in record.extras if key.lower() == "forfeit")
    seats = (int(line[1]) for line in lines if line and why in (None, line[3].lower()))
    return frozenset(seat for seat in seats if seat < record.seating.players)


def own_turns(record: Record, seat: int) -> int:
    """How many turns were played before forfeits handed this seat to the computer."""
    lines = (_LINE.fullmatch(value) for key, value in record.extras if key.lower() == "forfeit")
    after = {int(line[1]): int(line[2]) for line in lines if line}
    if seat in after:
        return after[seat]
    alone = forfeits(record) >= set(range(record.seating.players)) - {seat}
    return max(after.values()) if alone else record.position.turns


def with_forfeit(record: Record, seat: int, turns: int, why: Forfeit) -> Record:
    return replace(record, extras=(*record.extras, ("forfeit", f"{seat} after {turns}, {why}")))


def is_called_off(record: Record) -> bool:
    """Whether it was given up so early that it has no winner, and counts for nobody."""
    return record.extra("called-off") == "yes" and bool(forfeits(record))


def called_off(record: Record) -> Record:
    return record.with_extra("called-off", "yes")


def played_out(record: Record, seat: int, people: Container[int | None]) -> bool:
    """Whether the seat made its own moves until one of these people had a place, or to the end."""
    own = (record.until(own_turns(record, seat)) if forfeits(record) else record).position
    return own.finished or any(own.seating.owner(colour) in people for colour in own.places)


def without_later_forfeits(record: Record) -> Record:
    """For a record that has been cut short: without those that came after its last turn."""

    def is_later(key: str, value: str) -> bool:
        line = _LINE.fullmatch(value) if key.lower() == "forfeit" else None
        return line is not None and int(line[2]) > record.position.turns

    return replace(record, extras=tuple(pair for pair in record.extras if not is_later(*pair)))


def is_settled(position: Position, seat: int) -> bool:
    """Whether the seat's result is known: it has taken a place, or the game is over."""
    return position.finished or seat in map(position.seating.owner, position.places)


def winner(seating: Seating, places: Iterable[Colour], forfeited: frozenset[int]) -> int | None:
    """Of the players who have not forfeited: the only one, or else the one with the best place."""
    left = [seat for seat in range(seating.players) if seat not in forfeited]
    if len(left) == 1:
        return left[0]
    return next((seat for seat in map(seating.owner, places) if seat in left), None)


def winner_of(record: Record) -> int | None:
    won = winner(record.seating, record.position.places, forfeits(record))
    return None if is_called_off(record) else won
