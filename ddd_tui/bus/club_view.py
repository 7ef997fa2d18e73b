"""A server's signs of life: its name, who waits for a game, its chat, results and members."""

from dataclasses import dataclass
from typing import NamedTuple

from ddd_tui.bus.lobby_view import RoomSummary
from ddd_tui.bus.night_view import NightSummary
from ddd_tui.bus.room_view import ChatMessage


@dataclass(frozen=True, slots=True)
class ClubView:
    """What the main menu shows. It changes seldom, however busy the server is."""

    name: str = ""
    message: tuple[str, ...] = ()
    """The lines of the message of the day."""
    waiting: tuple[RoomSummary, ...] = ()
    """The few public tables at which somebody has waited longest for company."""
    night: NightSummary | None = None
    """One that is planned or going on."""


class RecentResult(NamedTuple):
    record_id: str
    names: tuple[str, ...]
    winner: str | None
    seconds_ago: int


@dataclass(frozen=True, slots=True)
class ClubNews:
    chat: tuple[ChatMessage, ...] = ()
    """The oldest first."""
    results: tuple[RecentResult, ...] = ()
    """The newest first."""


class MemberView(NamedTuple):
    name: str
    points: int | None
    provisional: bool
    rated_games: int
    accuracy: float | None
    """Over their last ten unhelped duels."""
    seconds_away: int | None
    """Since they were last here. `None` while they are."""
    your_wins: int
    their_wins: int
    """Both in the games in which the two of you played."""
    ratings: tuple[int, ...] = ()
    """Before and after their latest rated games, the oldest first."""
    guest: bool = False
    blocked: bool = False
    """By the asker."""


class MemberRow(NamedTuple):
    name: str
    points: int | None
    provisional: bool
    seconds_away: int


@dataclass(frozen=True)
class MemberList:
    rows: tuple[MemberRow, ...] = ()
    next: int | None = None
    """How many to skip for the rest, if there are more."""


@dataclass(frozen=True)
class ResultList:
    results: tuple[RecentResult, ...] = ()
    next: int | None = None
