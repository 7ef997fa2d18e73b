"""What a server shows outside its rooms: who you are, who is here, the tables and the leaders."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_view import ChatMessage

GUEST_MARK = "~"
LEADERBOARD_PAGE = 50
RECENT_DAYS = 30
MOST_PEOPLE_LISTED, MOST_TABLES_LISTED = 100, 40
SETTLED_GAMES = 10
"""A rating from fewer games than this is provisional."""


class Announcement(NamedTuple):
    """A line for every screen. `number` counts up, so that the same words can be said twice."""

    number: int
    words: Problem


class Challenger(NamedTuple):
    name: str
    rated: bool
    target: int = 1
    """The wins that take the match."""


class Agenda(NamedTuple):
    """How much a member has of slow games."""

    moves: int = 0
    """The games in which it is their turn."""
    challenges: int = 0
    in_all: int = 0
    """Their games, offers and challenges."""


@dataclass(frozen=True, slots=True)
class SessionView:
    """Who one connection is."""

    name: str
    points: int | None = None
    """The rating, once there is one."""
    return_code: str | None = None
    """A guest's secret, which gets their seats back."""
    ended: Problem | None = None
    """Why the host has ended this session."""
    provisional: bool = False
    nameless: bool = False
    """Whether `name` only stands in for one that they have yet to give."""
    announcement: Announcement | None = None
    """The latest since this connection began."""
    challenger: Challenger | None = None
    """Who is waiting for an answer to their challenge."""
    devices_linked: int = 0
    """To this member, since the connection began."""
    agenda: Agenda = Agenda()  # noqa: RUF009 - immutable
    slow_changes: int = 0
    """Counts up whenever one of their slow games or offers changes."""
    blocked: frozenset[int] = frozenset()
    reconnecting: bool = False
    """Whether the lobby cannot be reached just now. Requests wait until it can."""

    @property
    def guest(self) -> bool:
        return self.return_code is not None

    def heard(self, chat: Iterable[ChatMessage]) -> tuple[ChatMessage, ...]:
        return tuple(line for line in chat if line.member not in self.blocked)


class PlayerStatus(StrEnum):
    HERE = auto()
    WAITING = auto()
    PLAYING = auto()
    WATCHING = auto()

    @property
    def is_free(self) -> bool:
        return self in (self.HERE, self.WAITING)


class Presence(NamedTuple):
    """Somebody who is connected."""

    name: str
    points: int | None
    status: PlayerStatus
    provisional: bool = False


class RoomSummary(NamedTuple):
    """A public table."""

    code: str
    names: tuple[str, ...]
    seats: int
    length: int
    rated: bool
    playing: bool
    watchers: int
    days: int | None = None


@dataclass(frozen=True, slots=True)
class LobbyView:
    people: tuple[Presence, ...] = ()
    """The latest `MOST_PEOPLE_LISTED` to come."""
    tables: tuple[RoomSummary, ...] = ()
    """Up to `MOST_TABLES_LISTED` that wait, and as many that play."""
    online: int = 0


class LeaderboardRow(NamedTuple):
    rank: int
    name: str
    points: int
    games: int
    wins: int
    provisional: bool
    accuracy: float | None = None
    """Over their last ten unhelped duels."""
    change: int | None = None
    """Of the points in `RECENT_DAYS`, if the list is only of those. Then so are the games."""


class LeaderboardPage(NamedTuple):
    """Up to `LEADERBOARD_PAGE` rows in a run, after the `skipped` best of the `total`."""

    rows: tuple[LeaderboardRow, ...] = ()
    skipped: int = 0
    total: int = 0
    own: LeaderboardRow | None = None
    """The asker's row, wherever it stands."""
    recent: bool = False
