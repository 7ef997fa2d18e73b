"""Stored games, as the player whose they are may see them."""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePath

from ddd_tui.bus.problems import Problem
from ddd_tui.engine import Colour, Record, Start
from ddd_tui.engine.extras import Match, match_before
from ddd_tui.engine.forfeits import forfeits, is_called_off, winner
from ddd_tui.engine.position import PLACES


@dataclass(frozen=True)
class Saved:
    """A stored game. Only its library knows what `key` means; an empty one is not stored yet."""

    key: str
    record: Record
    when: datetime
    seat: int | None = None
    """The seat of the library's owner, if it is clear which that is."""
    wants_next: bool = False
    """Whether it stands for its match, so that resuming it when it is over begins the next game."""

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


@dataclass(frozen=True)
class PastGame:
    """As much of a `Saved` as a list or a count of wins needs."""

    key: str
    header: Record
    """Without steps or seed."""
    when: datetime
    seat: int | None
    turns: int
    places: tuple[Colour, ...]
    begun: bool = True
    """False if it was left before a person had played a turn of their own."""
    live: bool = False
    """Whether it is under way with other people, so that it can only be continued."""

    @classmethod
    def of(cls, saved: Saved, *, live: bool = False) -> "PastGame":
        record, position = saved.record, saved.record.position
        header = replace(record, steps=(), seed=None, comments=())
        begun = live or bool(position.places) or _person_has_played(record)
        return cls(
            saved.key, header, saved.when, saved.seat, position.turns, position.places, begun, live
        )

    @property
    def seats(self) -> frozenset[int]:
        return frozenset(() if self.seat is None else (self.seat,))

    @property
    def id(self) -> str:
        """Stays the same if the library's folder is moved."""
        return PurePath(self.key).name

    @property
    def finished(self) -> bool:
        return len(self.places) == PLACES

    @property
    def winner(self) -> int | None:
        won = winner(self.header.seating, self.places, forfeits(self.header))
        return None if is_called_off(self.header) else won

    @property
    def decided(self) -> bool:
        """Whether it has a result, though places may still be open."""
        return self.finished or self.winner is not None

    @property
    def match(self) -> Match:
        """The score with this game counted."""
        return match_before(self.header).won_by(self.winner)


@dataclass(frozen=True)
class GameList:
    """Some of a player's games, and why any others among them could not be read."""

    games: tuple[PastGame, ...] = ()
    problems: tuple[Problem, ...] = ()
    next: int | None = None
    """Where the next page starts, if there is one."""


def _person_has_played(record: Record) -> bool:
    people = {seat for seat, player in enumerate(record.players) if player.human}
    return not people or any(
        position.mover in people and position.roll and not isinstance(step, Start)
        for position, step in record.history()
    )
