"""What a connection can ask about the club's life: its chat, members, challenges and nights."""

from dataclasses import dataclass

from ddd_tui.bus.club_view import ClubNews, ClubView, MemberView
from ddd_tui.bus.night_view import NightStandings, NightSummary, NightView, ProjectorView
from ddd_tui.bus.requests import RoomTicket
from ddd_tui.bus.transport import ReadingRequest, Request, SessionRequest, Topic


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
class Challenge(SessionRequest[RoomTicket]):
    """Wait at a private table for somebody who is on. Leaving that table withdraws it."""

    repeatable = False
    name: str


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
