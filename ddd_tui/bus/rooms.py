"""What a server shows of its tables and people. A room is a table with whoever is round it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from math import ceil
from time import monotonic
from typing import NamedTuple

from ddd_tui.config.game import GameConfig

LONGEST_REMARK = 60
LONGEST_WORD = 16


class Terms(NamedTuple):
    private: bool = False
    rated: bool = False
    """Asked for. A game is rated only if it has two people or more, each with a key."""
    matched: bool = False
    """Laid for whoever looks for an opponent, so that nobody is its opener."""


class Chair(NamedTuple):
    """A seat before a game. An empty one has no name."""

    name: str = ""
    points: int | None = None
    ready: bool = False
    gave_word: bool = False


class Remark(NamedTuple):
    name: str
    text: str


class Waiting(NamedTuple):
    """The game to come. Its config has a bot in every seat, for those that stay empty."""

    config: GameConfig
    chairs: tuple[Chair, ...]
    seal: str
    opener: int | None
    """The seat that starts the game. Without one, it starts when everybody is ready."""
    rematch: bool


class Result(NamedTuple):
    record_id: str
    points: tuple[int, int] | None = None
    """The visitor's rating before and after."""


@dataclass(frozen=True, slots=True)
class RoomView:
    """A room as one visitor sees it."""

    code: str
    terms: Terms
    seat: int | None = None
    rated: bool = False
    waiting: Waiting | None = None
    result: Result | None = None
    company: bool = False
    """Whether there is anyone to talk to."""
    away: frozenset[int] = frozenset()
    covered: frozenset[int] = frozenset()
    """The seats that the computer plays because their time ran out."""
    watchers: tuple[str, ...] = ()
    chat: tuple[Remark, ...] = ()
    deadline: float | None = None
    """When the turn's time, or the wait for the game, runs out on the `monotonic` clock."""

    @property
    def seconds_left(self) -> int | None:
        return None if self.deadline is None else max(ceil(self.deadline - monotonic()), 0)


class Doing(StrEnum):
    HERE = auto()
    WAITING = auto()
    PLAYING = auto()
    WATCHING = auto()


class Presence(NamedTuple):
    name: str
    points: int | None
    doing: Doing


class Listed(NamedTuple):
    """A public table."""

    code: str
    names: tuple[str, ...]
    seats: int
    length: int
    rated: bool
    playing: bool
    watchers: int


class Overview(NamedTuple):
    people: tuple[Presence, ...] = ()
    tables: tuple[Listed, ...] = ()


class Standing(NamedTuple):
    """A line of the leaderboard."""

    rank: int
    name: str
    points: int
    games: int
    wins: int
