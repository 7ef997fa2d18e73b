"""One session's side of the club's life. `LobbyClient.club` is one."""

from collections.abc import AsyncGenerator
from typing import Protocol, TypeVar

from ddd_tui.bus import club_requests as requests
from ddd_tui.bus.club_view import ClubNews, ClubView, MemberList, MemberView, ResultList
from ddd_tui.bus.night_view import NightStandings, NightSummary, NightView, ProjectorView
from ddd_tui.bus.requests import FetchRecord, RoomTicket
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.bus.slow_view import MemberNews, SlowGames, SlowOffer
from ddd_tui.bus.transport import Request, Topic
from ddd_tui.client.room import RoomClient
from ddd_tui.config.game import GameConfig
from ddd_tui.engine import Record, read_record

T = TypeVar("T")


class _Connected(Protocol):
    session: str

    @property
    def reader(self) -> str: ...

    async def begun(self) -> str: ...

    async def ask(self, request: Request[T]) -> T: ...

    async def enter(self, ticket: RoomTicket) -> RoomClient: ...

    def follow(self, topic: Topic[T]) -> AsyncGenerator[T, None]: ...


class ClubClient:
    """Each method sends the request of like name, and raises `ProblemError` if it is refused."""

    def __init__(self, lobby: _Connected) -> None:
        self._lobby = lobby

    def views(self) -> AsyncGenerator[ClubView, None]:
        return self._lobby.follow(requests.ClubTopic())

    def news(self) -> AsyncGenerator[ClubNews, None]:
        return self._lobby.follow(requests.NewsTopic())

    async def say(self, text: str) -> None:
        await self._lobby.ask(requests.SayInLobby(await self._lobby.begun(), text))

    async def record(self, record_id: str) -> Record:
        """Of any finished game."""
        return read_record(await self._lobby.ask(FetchRecord(record_id)))

    async def member_page(self, name: str) -> MemberView:
        return await self._lobby.ask(requests.FetchMemberPage(self._lobby.reader, name))

    async def members(self, skip: int = 0) -> MemberList:
        return await self._lobby.ask(requests.FetchMembers(skip))

    async def member_games(self, name: str, skip: int = 0) -> ResultList:
        return await self._lobby.ask(requests.FetchMemberGames(self._lobby.reader, name, skip))

    async def block(self, name: str, *, blocked: bool = True) -> None:
        await self._lobby.ask(requests.Block(await self._lobby.begun(), name, blocked))

    async def read_news(self) -> MemberNews:
        return await self._lobby.ask(requests.ReadNews(self._lobby.session))

    async def slow_games(self) -> SlowGames:
        return await self._lobby.ask(requests.FetchSlowGames(self._lobby.reader))

    async def make_offer(
        self, config: GameConfig, options: RoomOptions, challenged: str | None = None
    ) -> SlowOffer:
        request = requests.MakeOffer(await self._lobby.begun(), config, options, challenged)
        return await self._lobby.ask(request)

    async def offer(self, code: str) -> SlowOffer | None:
        return await self._lobby.ask(requests.FetchOffer(await self._lobby.begun(), code))

    async def take_offer(self, code: str) -> None:
        await self._lobby.ask(requests.TakeOffer(await self._lobby.begun(), code))

    async def leave_offer(self, code: str) -> None:
        await self._lobby.ask(requests.LeaveOffer(await self._lobby.begun(), code))

    async def challenge(self, name: str, *, rated: bool = True, target: int = 1) -> RoomClient:
        request = requests.Challenge(await self._lobby.begun(), name, rated, target)
        return await self._lobby.enter(await self._lobby.ask(request))

    async def accept(self) -> RoomClient:
        lobby = self._lobby
        return await lobby.enter(await lobby.ask(requests.AcceptChallenge(lobby.session)))

    async def decline(self) -> None:
        await self._lobby.ask(requests.DeclineChallenge(self._lobby.session))

    async def join_night(self, *, only_if_playing: bool = False) -> None:
        await self._lobby.ask(requests.JoinNight(await self._lobby.begun(), only_if_playing))

    async def pause_night(self) -> None:
        await self._lobby.ask(requests.PauseNight(self._lobby.session))

    def night_views(self) -> AsyncGenerator[NightView, None]:
        return self._lobby.follow(requests.NightTopic(self._lobby.session))

    def projector_views(self) -> AsyncGenerator[ProjectorView, None]:
        return self._lobby.follow(requests.ProjectorTopic())

    async def past_nights(self) -> tuple[NightSummary, ...]:
        return await self._lobby.ask(requests.PastNights())

    async def standings(self, night: int | None = None) -> NightStandings:
        return await self._lobby.ask(requests.FetchStandings(night))
