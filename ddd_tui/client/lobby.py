"""One connection's session with the lobby, as the screens and the line mode hold it."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Collection
from contextlib import closing
from datetime import date
from typing import TypeVar

from ddd_tui.bus import member_requests, requests
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.lobby_view import LeaderboardPage, LobbyView, SessionView
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.progress import Progress, PuzzleScore
from ddd_tui.bus.room_view import ClosedView, RoomOptions
from ddd_tui.bus.saves import GameList, Saved, SavedGames
from ddd_tui.bus.transport import Request, Topic, Transport
from ddd_tui.client.club import ClubClient
from ddd_tui.client.room import RoomClient
from ddd_tui.config.game import GameConfig
from ddd_tui.config.settings import Settings
from ddd_tui.runtime.streams import Broadcast, Stream
from ddd_tui.runtime.tasks import BackgroundTasks

T = TypeVar("T")


class LobbyClient:
    """Each method sends the request of like name, and raises `ProblemError` if it is refused.

    It is also the member's `Library`. Call `connect` first, and `disconnect` whatever happens.
    """

    identity: Identity

    def __init__(self, transport: Transport) -> None:
        self.me = SessionView("")
        """Kept up to date by replies, and by `until_ended` while that runs."""
        self._transport = transport
        self.session = secrets.token_hex(16)
        self._sending = BackgroundTasks()
        self._changes = Broadcast[SessionView]()
        self.club = ClubClient(self)

    async def connect(self, identity: Identity, sponsor: str | None = None) -> requests.Welcome:
        welcome = await self.ask(requests.Connect(self.session, identity, sponsor))
        self.me, self.identity = welcome.me, identity
        return welcome

    async def disconnect(self, cut_off_at: str = "") -> str | None:
        """It does not wait for earlier requests, whose lobby may be out of reach."""
        await asyncio.sleep(0)  # but they are sent first
        return await self._transport.request(requests.Disconnect(self.session, cut_off_at))

    async def until_ended(self) -> Problem:
        """Follow `me` until the host ends the session, and give the reason."""
        try:
            async for me in self.follow(requests.SessionTopic(self.session)):
                self.me = me
                self._changes.publish(me)
                if me.ended:
                    return me.ended
        except ProblemError as error:
            return error.problem
        raise AssertionError("a topic is followed until it is refused")

    def changes(self) -> Stream[SessionView]:
        """`me` now and after each change, such as an announcement. Close it when done."""
        return self._changes.subscribe(self.me)

    def lobby_views(self) -> AsyncGenerator[LobbyView, None]:
        """The lobby now, and whenever it has changed."""
        return self.follow(requests.LobbyTopic())

    async def rename(self, name: str) -> None:
        self.me = await self.ask(requests.Rename(self.session, name))

    async def devices(self) -> tuple[member_requests.DeviceView, ...]:
        return await self.ask(member_requests.ListDevices(self.session))

    async def remove_device(self, device: str) -> None:
        await self.ask(member_requests.RemoveDevice(self.session, device))

    async def new_link_code(self) -> str:
        return await self.ask(member_requests.NewLinkCode(self.session))

    async def preview_link(self, code: str) -> member_requests.LinkOffer:
        return await self.ask(member_requests.PreviewLink(self.identity, code))

    async def link(self, code: str, *, agreed: bool = False) -> str:
        return await self.ask(member_requests.LinkDevice(self.identity, code, agreed))

    async def delete_my_data(self) -> None:
        await self.ask(member_requests.DeleteMyData(self.session))

    async def leaderboard(self, skip: int = 0) -> LeaderboardPage:
        return await self.ask(requests.Leaderboard(self.session, skip))

    async def check_coach(self) -> None:
        await self.ask(requests.CheckCoach(self.session))

    async def save_settings(self, settings: Settings, changed: Collection[str]) -> None:
        await self.ask(requests.SaveSettings(self.session, settings, frozenset(changed)))

    async def unfinished(self) -> SavedGames:
        return await self.ask(requests.LatestUnfinished(self.session))

    async def games(self, start: int = 0, most: int | None = None) -> GameList:
        return await self.ask(requests.PastGames(self.session, start, most))

    async def game(self, key: str) -> Saved:
        return await self.ask(requests.FetchGame(self.session, key))

    async def delete(self, key: str) -> None:
        await self.ask(requests.DeleteGame(self.session, key))

    async def progress(self) -> Progress:
        return await self.ask(member_requests.FetchProgress(self.session))

    async def add_progress(self, news: Progress) -> Progress:
        return await self.ask(member_requests.AddProgress(self.session, news))

    async def puzzle_scores(self, day: date) -> tuple[PuzzleScore, ...]:
        return await self.ask(member_requests.PuzzleScores(day))

    async def open(self, config: GameConfig) -> RoomClient:
        return await self.enter(await self.ask(requests.StartGame(self.session, config)))

    async def resume(self, saved: Saved) -> RoomClient:
        if saved.key:
            return await self.enter(await self.ask(requests.ResumeGame(self.session, saved.key)))
        return await self.enter(await self.ask(requests.StartFrom(self.session, saved.record)))

    async def open_table(self, config: GameConfig, options: RoomOptions) -> RoomClient:
        request = requests.OpenTable(self.session, config, options)
        return await self.enter(await self.ask(request))

    async def find_opponent(self) -> RoomClient:
        return await self.enter(await self.ask(requests.FindOpponent(self.session)))

    async def join(self, code: str) -> RoomClient:
        return await self.enter(await self.ask(requests.JoinRoom(self.session, code)))

    async def rejoin(self, *, only_games: bool = False) -> RoomClient | None:
        ticket = await self.ask(requests.Rejoin(self.session, only_games))
        return await self.enter(ticket) if ticket else None

    async def return_to_room(self, podium: str = "") -> RoomClient | None:
        ticket = await self.ask(requests.ReturnToRoom(self.session, podium))
        return await self.enter(ticket) if ticket else None

    async def ask(self, request: Request[T]) -> T:
        await self._sending.finish()  # so that nothing overtakes a room's unawaited requests
        return await self._transport.request(request)

    async def enter(self, ticket: requests.RoomTicket) -> RoomClient:
        """A client whose first view has been read."""
        self.me = ticket.me
        topic = requests.RoomTopic(self.session, ticket.visit)
        room = RoomClient(self._transport, topic, self._sending, lambda: self.me.reconnecting)
        if isinstance(stage := (await room.read()).stage, ClosedView):
            raise ProblemError.of(stage.reason or Problem("room.player_left"))
        return room

    async def follow(self, topic: Topic[T]) -> AsyncGenerator[T, None]:
        while True:
            with closing(await self._transport.subscribe(topic)) as stream:
                async for item in stream:
                    yield item
