"""A room as one visitor sees it. A room is a table on a server, with its people and chat."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ddd_tui.bus.link import Role
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.updates import Updated
from ddd_tui.config.game import GameConfig

LONGEST_CHAT = 60
LONGEST_WORD = 16
CLOCKS = (10, 20, 30, 60, 120, 300)
DAYS = (1, 3, 7)


class RoomKind(StrEnum):
    """How a room came to be. It keeps its kind through every rematch. The names are stored."""

    SOLO = auto()
    TABLE = auto()
    SEARCH = auto()
    CHALLENGE = auto()
    NIGHT = auto()
    SLOW = auto()


@dataclass(frozen=True, slots=True)
class RoomOptions:
    """What is chosen when a room opens, beside the game itself."""

    private: bool = False
    rated: bool = False
    """Asked for. A game is rated only if it has two people or more, none of them a guest."""
    kind: RoomKind = RoomKind.TABLE
    """Only the lobby sets this, and `night`."""
    turn_seconds: int | None = None
    """The time for a decision, one of `CLOCKS`. Without it, the server's own."""
    opener_sits: bool = True
    """Otherwise they watch, and the game starts when its seats are taken."""
    night: int | None = None
    """The club night that it is part of."""
    days: int | None = None
    """In a slow game: the time for a turn, one of `DAYS`."""


class SeatView(NamedTuple):
    """A seat before a game. An empty one has no name."""

    name: str = ""
    points: int | None = None
    ready: bool = False
    gave_word: bool = False
    provisional: bool = False
    away: bool = False
    """Kept for somebody who is not here: a player of the match, or one who was cut off."""


class ChatMessage(NamedTuple):
    """`number` counts up from 1 in each room."""

    number: int
    name: str
    text: str
    member: int | None = None
    said: float | None = None
    """In seconds since 1970. Older versions did not store it."""


class StoredResult(NamedTuple):
    """What the server has stored of a finished game."""

    record_id: str
    points: tuple[int, int] | None = None
    """The visitor's rating before and after."""
    provisional: bool = False
    no_gain: bool = False
    """Whether their rating stays, since those who forfeited had never played a rated game out."""


@dataclass(frozen=True, slots=True)
class WaitingView:
    """People are sitting down. `config` has a bot in every seat, for those that stay empty."""

    config: GameConfig
    seats: tuple[SeatView, ...]
    seal: str
    own_seat: int | None
    opener: int | None
    """The seat that starts the game. Without one, it starts when everybody is ready."""
    rematch: bool
    challenged: str | None = None
    """Whose answer is awaited. Then the countdown runs to when the challenge lapses."""
    may_start: bool = False
    """Whether the visitor opened it without sitting down, and can start its game."""
    seeking: bool = False
    """Whether somebody waits here for any opponent."""
    starts_when_full: bool = False
    """Whether it waits for more people, and no player can start it without them."""
    may_be_rated: bool = False
    """Whether it is rated once a second member sits down."""
    needs_key: bool = False
    """Whether the visitor would have a seat, if they were no guest."""


@dataclass(frozen=True, slots=True)
class PlayingView:
    """A game is under way. Which seats a bot holds is in the game's own view."""

    update: Updated
    away: frozenset[int] = frozenset()
    """The seats whose people are not in the room."""
    awaits_guest: bool = False
    """Whether one of those is a guest's, who can come back only by their return code."""


@dataclass(frozen=True, slots=True)
class FinishedView:
    """The game is over, and the visitor has not asked for another."""

    update: Updated
    result: StoredResult
    waits_for_others: bool
    """Whether a rematch leads to the waiting room. Otherwise it starts at once."""


@dataclass(frozen=True, slots=True)
class ClosedView:
    """The visit is over, and this is the stream's last item."""

    reason: Problem | None = None
    """`None` if the visitor left."""


RoomStage = WaitingView | PlayingView | FinishedView | ClosedView


@dataclass(frozen=True, slots=True)
class RoomView:
    """The whole state of a room: each item of its stream is one of these."""

    code: str
    options: RoomOptions
    stage: RoomStage
    role: Role = Role()  # noqa: RUF009 - immutable
    """The visitor's, at the game that `stage` shows."""
    rated: bool = False
    company: bool = False
    """Whether there is anyone to talk to."""
    watchers: tuple[str, ...] = ()
    chat: tuple[ChatMessage, ...] = ()
    seconds_left: float | None = None
    """Of the turn's time, or of the wait for the next game, when this was sent."""

    @property
    def update(self) -> Updated | None:
        """The table's latest update, if the visitor is at a game."""
        return self.stage.update if isinstance(self.stage, PlayingView | FinishedView) else None

    @property
    def shares_a_game(self) -> bool:
        """Whether the visitor plays a game that is still open, with others who wait for them."""
        if self.options.days:
            return False
        if not isinstance(self.stage, PlayingView) or (view := self.stage.update.view).conceded:
            return False
        people = {seat for seat, player in enumerate(view.players) if player.human}
        return bool(self.role.seats - view.forfeits - view.handed_over and people - self.role.seats)

    @property
    def plays_for_night(self) -> bool:
        return self.options.kind is RoomKind.NIGHT and bool(self.role.seats)

    @property
    def has_night_result(self) -> bool:
        """Whether a night's game holds nothing more for this player."""
        if not (self.plays_for_night and self.update):
            return False
        return self.update.view.decided or self.role.seats <= self.update.view.forfeits
