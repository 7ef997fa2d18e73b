"""Header lines that tables write and screens read: the date, help, and the match."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from ddd_tui.engine.record import Record

_MATCH = re.compile(r"to ([1-9][0-9]?), score ([0-9]{1,4}(?:-[0-9]{1,4})+)")


class Match(NamedTuple):
    """The running score, by seat. A single game is a match to one win."""

    target: int
    wins: tuple[int, ...]

    @property
    def champion(self) -> int | None:
        return next((seat for seat, wins in enumerate(self.wins) if wins >= self.target), None)

    @property
    def goes_on(self) -> bool:
        """Whether it is a match of several games that nobody has won yet."""
        return self.target > 1 and self.champion is None

    def won_by(self, winner: int | None) -> "Match":
        return self._replace(wins=tuple(n + (seat == winner) for seat, n in enumerate(self.wins)))


def match_before(record: Record) -> Match:
    """The score when this game began. Someone else's `match` line counts as none."""
    players = record.seating.players
    if found := _MATCH.fullmatch(record.extra("match") or ""):
        wins = tuple(map(int, found[2].split("-")))
        if len(wins) == players:
            return Match(int(found[1]), wins)
    return Match(1, (0,) * players)


def match_id(record: Record) -> str | None:
    """What the games of one match have in common. A single game has none."""
    return record.extra("match-id") if match_before(record).target > 1 else None


def is_helped(record: Record) -> bool:
    return record.extra("helped") == "yes"


def marked_helped(record: Record) -> Record:
    return record.with_extra("helped", "yes")


def began(record: Record) -> datetime | None:
    """In local time. `None` without a `date` line that can be read."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(record.extra("date") or "").astimezone().replace(tzinfo=None)
    return None


def dated(record: Record, when: datetime) -> Record:
    """With this date, unless it has a `date` line already."""
    if record.extra("date") is not None:
        return record
    return record.with_extra("date", when.astimezone().isoformat(timespec="seconds"))
