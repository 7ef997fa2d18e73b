"""Header lines that tables write and screens read: whether help was used, and who forfeited."""

import re
from dataclasses import replace
from enum import StrEnum, auto

from ddd_tui.engine.record import Record

_FORFEIT = re.compile(r"([0-9]) after [0-9]{1,9} ?, ?(resigned|absent)", re.IGNORECASE)


class Forfeit(StrEnum):
    """Why a seat was forfeited."""

    RESIGNED = auto()
    ABSENT = auto()


def is_helped(record: Record) -> bool:
    return record.extra("helped") == "yes"


def marked_helped(record: Record) -> Record:
    return record.with_extra("helped", "yes")


def forfeits(record: Record) -> frozenset[int]:
    """The seats that forfeited. A line that names no player's seat is only text."""
    lines = (_FORFEIT.fullmatch(value) for key, value in record.extras if key.lower() == "forfeit")
    return frozenset(int(line[1]) for line in lines if line) & {*range(record.seating.players)}


def with_forfeit(record: Record, seat: int, turns: int, why: Forfeit) -> Record:
    return replace(record, extras=(*record.extras, ("forfeit", f"{seat} after {turns}, {why}")))
