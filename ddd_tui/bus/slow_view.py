"""Slow games, the offers that they begin with, and a member's news. Times are since 1970."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ddd_tui.bus.room_view import RoomOptions, SeatView
from ddd_tui.config.game import GameConfig

USUAL_DAYS = 3
OFFER_DAYS = 7
MOST_SLOW_GAMES = 20
"""For one member, with their offers. They also get no more challenges than this at once."""


class SlowGame(NamedTuple):
    code: str
    against: tuple[str, ...]
    your_turn: bool
    deadline: float
    days: int
    rated: bool
    unread: int
    """The lines of its chat since the member last looked at it."""


@dataclass(frozen=True)
class SlowOffer:
    """A slow table or challenge that waits for its players."""

    code: str
    config: GameConfig
    options: RoomOptions
    people: tuple[SeatView, ...]
    """The first has made the offer."""
    challenged: str | None
    lapses: float

    @property
    def maker(self) -> str:
        return self.people[0].name


@dataclass(frozen=True)
class SlowGames:
    games: tuple[SlowGame, ...] = ()
    """Those that wait for the member's move first, the most urgent of them first."""
    challenges: tuple[SlowOffer, ...] = ()
    """For the member to answer."""
    offers: tuple[SlowOffer, ...] = ()
    """Those at which the member has a seat."""

    @property
    def due(self) -> tuple[SlowGame, ...]:
        return tuple(game for game in self.games if game.your_turn)


class Ending(StrEnum):
    """How a slow game or an offer has ended for a member. The last two names are stored."""

    WON = auto()
    LOST = auto()
    TIMED_OUT = auto()
    NO_WINNER = auto()
    DECLINED = auto()
    LAPSED = auto()


class Ended(NamedTuple):
    how: Ending
    against: tuple[str, ...]
    record_id: str = ""
    rating_change: int | None = None


@dataclass(frozen=True)
class MemberNews:
    """What has happened since the member was last told."""

    ended: tuple[Ended, ...] = ()
    challenges: tuple[SlowOffer, ...] = ()
    chat: int = 0
    """Lines in the lobby."""
    talk: tuple[SlowGame, ...] = ()
    """The games with new lines."""
    night: bool = False
    """Whether one has been planned."""

    @property
    def is_empty(self) -> bool:
        return self == MemberNews()
