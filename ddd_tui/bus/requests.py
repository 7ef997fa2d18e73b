"""What a player's connection can ask of the lobby, and what it can follow."""

from dataclasses import dataclass
from typing import NamedTuple

from ddd_tui.bus.commands import Command
from ddd_tui.bus.identity import Identity as Identity
from ddd_tui.bus.lobby_view import LeaderboardPage, LobbyView, SessionView
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_view import RoomOptions, RoomView
from ddd_tui.bus.saves import GameList, Saved, SavedGames
from ddd_tui.bus.transport import ReadingRequest, Request, SessionRequest, Topic
from ddd_tui.config.game import GameConfig
from ddd_tui.config.settings import Settings
from ddd_tui.engine import Record


@dataclass(frozen=True)
class Welcome:
    """`warnings` tell of stored settings that cannot be used, and of games lost while away."""

    me: SessionView
    settings: Settings
    warnings: tuple[Problem, ...] = ()
    namesake: str | None = None
    """Another member who has this key's login name, and may be the same person."""
    cut_off_at: str = ""
    """From their last `Disconnect`, if that was a few minutes ago."""


@dataclass(frozen=True)
class RoomTicket:
    """Names one visit to a room. A return code can change who the visitor is, so that is told."""

    visit: int
    me: SessionView
    code: str


class ResumedVisit(NamedTuple):
    visit: int
    code: str
    at_game: bool
    """Whether the visitor last saw a game, and not a waiting room."""


# Without a session


@dataclass(frozen=True)
class CheckAccess(Request[None]):
    """Refused for a banned address or device."""

    identity: Identity
    before_login: bool = False
    """Then a key may still come, so a ban on the address's guests does not count."""


@dataclass(frozen=True)
class AccessTopic(Topic[Problem]):
    """For a logged-in connection. Refused like `CheckAccess`; an item is a kick or a ban."""

    identity: Identity


@dataclass(frozen=True)
class LookIn(Request[Welcome]):
    """Who a browser would be if it connected. One that is no member's has an empty name."""

    identity: Identity


@dataclass(frozen=True)
class FetchRecord(Request[str]):
    """The text of a finished game's record."""

    id: str


# The session


@dataclass(frozen=True)
class Connect(SessionRequest[Welcome]):
    """Begin a session, under an unguessable id that the client has drawn."""

    identity: Identity
    sponsor: str | None = None
    """On a private server: the listed key that lets this device in, or else `HOST`."""


@dataclass(frozen=True)
class Resume(SessionRequest[None]):
    """From a front end: go on with a session that the lobby has lost, as by a restart."""

    identity: Identity
    sponsor: str | None
    return_code: str | None
    visit: ResumedVisit | None
    in_night: bool


@dataclass(frozen=True)
class Disconnect(SessionRequest[str | None]):
    """End a session. A guest who has a game to come back to is given their return code."""

    cut_off_at: str = ""
    """The address of a page that the member would want back, if they did not choose to go."""


@dataclass(frozen=True)
class Rename(SessionRequest[SessionView]):
    name: str


@dataclass(frozen=True)
class SaveSettings(SessionRequest[None]):
    settings: Settings
    changed: frozenset[str]


@dataclass(frozen=True)
class LatestUnfinished(ReadingRequest[SavedGames]):
    pass


@dataclass(frozen=True)
class PastGames(ReadingRequest[GameList]):
    start: int = 0
    most: int | None = None


@dataclass(frozen=True)
class FetchGame(ReadingRequest[Saved]):
    key: str


@dataclass(frozen=True)
class DeleteGame(SessionRequest[None]):
    key: str


@dataclass(frozen=True)
class Leaderboard(ReadingRequest[LeaderboardPage]):
    """A page of the rated players, after the `skip` best."""

    skip: int = 0
    recent: bool = False
    """Only those who have played a rated game in `RECENT_DAYS`."""


@dataclass(frozen=True)
class CheckCoach(ReadingRequest[None]):
    """Refused while the member plays or watches a rated game, on any connection."""


# Ways into a room. A session is in one room at a time, so each leaves the last.


@dataclass(frozen=True)
class StartGame(SessionRequest[RoomTicket]):
    """A game for this connection alone, against the computer or at one keyboard."""

    repeatable = False
    config: GameConfig


@dataclass(frozen=True)
class StartFrom(SessionRequest[RoomTicket]):
    """The same, from where a record stands, with new dice."""

    repeatable = False
    record: Record


@dataclass(frozen=True)
class ResumeGame(SessionRequest[RoomTicket]):
    key: str


@dataclass(frozen=True)
class OpenTable(SessionRequest[RoomTicket]):
    repeatable = False
    config: GameConfig
    options: RoomOptions


@dataclass(frozen=True)
class FindOpponent(SessionRequest[RoomTicket]):
    """Sit down with somebody who is looking for an opponent, or wait for one."""


@dataclass(frozen=True)
class JoinRoom(SessionRequest[RoomTicket]):
    """By a table's code, as a watcher if no seat is to be had; or by a guest's return code."""

    code: str


@dataclass(frozen=True)
class Rejoin(SessionRequest[RoomTicket | None]):
    """Go back to a room in which other people may be waiting for this member."""

    only_games: bool
    """Whether to pass over waiting rooms."""


@dataclass(frozen=True)
class ReturnToRoom(SessionRequest[RoomTicket | None]):
    """Go back to a room that this member has been in. It tells nothing of any other's code."""

    code: str = ""
    podium: str = ""
    """In place of the code, a finished game's id."""


# In a room. Once the visit has ended, these do nothing.


@dataclass(frozen=True)
class RoomRequest(SessionRequest[None]):
    visit: int


@dataclass(frozen=True)
class SendCommand(RoomRequest):
    command: Command


@dataclass(frozen=True)
class Say(RoomRequest):
    repeatable = False
    text: str


@dataclass(frozen=True)
class AddWord(RoomRequest):
    """Mix a word into the next game's rolls, in place of any earlier one."""

    word: str


@dataclass(frozen=True)
class Ready(RoomRequest):
    """From the opener, this starts the game."""


@dataclass(frozen=True)
class Rematch(RoomRequest):
    """Leave a finished game for the next one."""


@dataclass(frozen=True)
class LeaveRoom(RoomRequest):
    pass


@dataclass(frozen=True)
class SessionTopic(Topic[SessionView]):
    session: str


@dataclass(frozen=True)
class LobbyTopic(Topic[LobbyView]):
    pass


@dataclass(frozen=True)
class RoomTopic(Topic[RoomView]):
    """A visit has one subscriber: a new subscription ends the one before."""

    session: str
    visit: int
