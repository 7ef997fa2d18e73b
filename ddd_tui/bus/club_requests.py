"""What a connection can ask about the club's life: its chat, members, challenges and nights."""

from dataclasses import dataclass

from ddd_tui.bus.club_view import ClubNews, ClubView, MemberList, MemberView, ResultList
from ddd_tui.bus.night_view import NightStandings, NightSummary, NightView, ProjectorView
from ddd_tui.bus.requests import RoomTicket
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.bus.slow_view import MemberNews, SlowGames, SlowOffer
from ddd_tui.bus.transport import ReadingRequest, Request, SessionRequest, Topic
from ddd_tui.config.game import GameConfig


@dataclass(frozen=True)
class ClubTopic(Topic[ClubView]):
    pass


@dataclass(frozen=True)
class NewsTopic(Topic[ClubNews]):
    pass


@dataclass(frozen=True)
class SayInLobby(SessionRequest[None]):
    repeatable = False
    text: str


@dataclass(frozen=True)
class FetchMemberPage(ReadingRequest[MemberView]):
    name: str


@dataclass(frozen=True)
class FetchMembers(Request[MemberList]):
    """Those who were here last come first. Guests are left out."""

    skip: int = 0


@dataclass(frozen=True)
class FetchMemberGames(ReadingRequest[ResultList]):
    """Their finished games that were public, or had the asker in them. The newest first."""

    name: str
    skip: int = 0


@dataclass(frozen=True)
class Block(SessionRequest[None]):
    """Have no more of this member's challenges and chat, or have them again."""

    name: str
    blocked: bool


@dataclass(frozen=True)
class ReadNews(SessionRequest[MemberNews]):
    """It is told once."""


@dataclass(frozen=True)
class FetchSlowGames(ReadingRequest[SlowGames]):
    pass


@dataclass(frozen=True)
class MakeOffer(SessionRequest[SlowOffer]):
    """Open a slow table, or challenge a member to a slow game."""

    repeatable = False
    config: GameConfig
    options: RoomOptions
    challenged: str | None = None


@dataclass(frozen=True)
class FetchOffer(SessionRequest[SlowOffer | None]):
    """`None` once it has become a game."""

    code: str


@dataclass(frozen=True)
class TakeOffer(SessionRequest[None]):
    """Sit down, which starts a full table. From its maker: start, with bots in the open seats."""

    repeatable = False
    code: str


@dataclass(frozen=True)
class LeaveOffer(SessionRequest[None]):
    """Give up a seat, withdraw a challenge, or decline one."""

    repeatable = False
    code: str


@dataclass(frozen=True)
class Challenge(SessionRequest[RoomTicket]):
    """Wait at a private table for somebody who is on. Leaving that table withdraws it."""

    repeatable = False
    name: str
    rated: bool = True
    target: int = 1


@dataclass(frozen=True)
class AcceptChallenge(SessionRequest[RoomTicket]):
    pass


@dataclass(frozen=True)
class DeclineChallenge(SessionRequest[None]):
    pass


@dataclass(frozen=True)
class JoinNight(SessionRequest[None]):
    """Be seated through this connection from now on. It also ends a pause."""

    only_if_playing: bool = False
    """For coming back after a gap: it neither joins anybody nor ends a pause."""


@dataclass(frozen=True)
class PauseNight(SessionRequest[None]):
    """Be seated no more. It does nothing for a connection that the member has moved on from."""


@dataclass(frozen=True)
class NightTopic(Topic[NightView]):
    session: str


@dataclass(frozen=True)
class ProjectorTopic(Topic[ProjectorView]):
    pass


@dataclass(frozen=True)
class PastNights(Request[tuple[NightSummary, ...]]):
    """The newest first."""


@dataclass(frozen=True)
class FetchStandings(Request[NightStandings]):
    """Of this night, or else of the present or the last one."""

    night: int | None = None
