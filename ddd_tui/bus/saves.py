"""Stored games, as the player whose they are may see them."""

from dataclasses import dataclass
from datetime import datetime

from ddd_tui.bus.problems import Problem
from ddd_tui.engine import Record


@dataclass(frozen=True)
class Saved:
    """A stored game. Only its library knows what `key` means; an empty one is not stored yet."""

    key: str
    record: Record
    when: datetime
    seat: int | None = None
    """The seat of the library's owner, if it is clear which that is."""

    @property
    def seats(self) -> frozenset[int]:
        return frozenset(() if self.seat is None else (self.seat,))


@dataclass(frozen=True)
class SavedGames:
    """Games, the newest first, and why any others could not be read."""

    games: tuple[Saved, ...] = ()
    problems: tuple[Problem, ...] = ()

    @property
    def latest(self) -> Saved | None:
        return next(iter(self.games), None)
