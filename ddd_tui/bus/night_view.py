"""A club night, as its players, the projector and the host see it."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from ddd_tui.bus.lobby_view import Announcement
from ddd_tui.engine import Move, Player, Position

LONGEST_NIGHT_NAME = 40
PRIZE_GAMES = 3
"""The prize for accuracy takes this many games in which something was at stake."""


class NightStage(StrEnum):
    PLANNED = auto()
    RUNNING = auto()
    ENDING = auto()
    """Its time is up, and the last games are being played."""
    OVER = auto()


@dataclass(frozen=True, slots=True)
class NightSummary:
    id: int
    name: str
    """Empty if the host gave none."""
    stage: NightStage
    starts: str
    """On the server's clock, as `2027-01-04 19:30`."""
    seats: int
    players: int
    winner: str | None = None
    seconds_left: float = field(default=0, compare=False)
    """Until it starts, or else until its time is up, when this was sent."""


class NightActivity(StrEnum):
    WAITING = auto()
    PLAYING = auto()
    PAUSED = auto()


class NightRow(NamedTuple):
    """One player in the standings. Only equal points and equal accuracy share a rank."""

    rank: int
    name: str
    points: int
    games: int
    wins: int
    accuracy: float | None
    activity: NightActivity


class NightGame(NamedTuple):
    """A game under way. Its code lets anybody watch."""

    code: str
    names: tuple[str, ...]
    to_go: int
    """The placements that its foremost lane still needs."""


class FeaturedGame(NamedTuple):
    players: tuple[Player, ...]
    position: Position


@dataclass(frozen=True, slots=True)
class NightStandings:
    night: NightSummary
    rows: tuple[NightRow, ...] = ()
    """The best first."""
    most_accurate: NightRow | None = None
    """Who holds the second prize."""
    games: tuple[NightGame, ...] = ()
    """The closest to its finish first."""


@dataclass(frozen=True, slots=True)
class ProjectorView:
    """The present night or else the last one, if there has been any."""

    standings: NightStandings | None = None
    featured: FeaturedGame | None = None
    """The first of the games under way."""
    announcement: Announcement | None = None
    reconnecting: bool = False
    """Whether the lobby cannot be reached just now."""


class NightMistake(NamedTuple):
    """`step` is its index in the record, for which the coach can give the reason."""

    turn: int
    step: int
    played: Move
    best: Move
    loss: float


class LastNightGame(NamedTuple):
    record_id: str
    points: int
    forfeited: bool
    graded: bool
    """Until then it has neither an accuracy nor a mistake."""
    accuracy: float | None = None
    mistake: NightMistake | None = None
    """The costliest, if any gave away enough to tell."""


@dataclass(frozen=True, slots=True)
class NightView:
    """What one connection sees: the first rows of the standings, and its member's own part."""

    standings: NightStandings | None = None
    own: NightRow | None = None
    """`None` until they have joined."""
    table: str | None = None
    """The code of the room that waits for this connection to join it."""
    elsewhere: bool = False
    """Whether they take part through another connection."""
    last_game: LastNightGame | None = None
    draining: bool = False


class NightStatus(StrEnum):
    """What one connection is doing in a night."""

    CALLED_OFF = auto()
    OVER = auto()
    ELSEWHERE = auto()
    NOT_JOINED = auto()
    PAUSED = auto()
    WAS_PAUSED = auto()
    """Before this connection came, for whatever reason."""
    TIMED_OUT = auto()
    """Paused without having asked for it."""
    LEFT_GAME = auto()
    SEATED = auto()
    EARLY = auto()
    LAST_GAMES = auto()
    WAITING = auto()
    HELD_UP = auto()
    """Waiting, while the host allows no new games."""

    @property
    def ended(self) -> bool:
        return self in (self.CALLED_OFF, self.OVER)

    @property
    def sits_out(self) -> bool:
        """Whether this connection gets no game until its player asks for one."""
        paused = (self.PAUSED, self.WAS_PAUSED, self.TIMED_OUT)
        return self in (self.ELSEWHERE, self.NOT_JOINED, *paused)
