"""One connection's session with the lobby, as the screens and the line mode hold it."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Collection
from contextlib import closing
from dataclasses import replace
from datetime import date
from typing import TypeVar

from ddd_tui.bus import member_requests, requests
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.lobby_view import LeaderboardPage, LobbyView, SessionView
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.bus.progress import Progress, PuzzleScore
from ddd_tui.bus.room_view import ClosedView, RoomOptions
from ddd_tui.bus.saves import GameList, Saved, SavedGames
from ddd_tui.bus.transport import Request, Topic, Transport
from ddd_tui.client.club import ClubClient
from ddd_tui.client.room import RoomClient
from ddd_tui.config.game import GameConfig
from ddd_tui.config.settings import Settings
from ddd_tui.runtime.streams import Broadcast, Stream, current
from ddd_tui.runtime.tasks import BackgroundTasks, first_of

T = TypeVar("T")


class LobbyClient:
    """Each method sends the request of like name, and raises `ProblemError` if it is refused.

    It is also the member's `Library`. Call `connect` or `look` first, and `disconnect` whatever
    happens.
    """

    identity: Identity

    def __init__(self, transport: Transport) -> None:
        self.me = SessionView("")
        """Kept up to date by replies, and by `until_ended` while that runs."""
        self._transport = transport
        self.session = secrets.token_hex(16)
        self.connected = asyncio.Event()
        self._connecting = asyncio.Lock()
        self._sponsor: str | None = None
        self._may_connect = self._welcomed = False
        self._sending = BackgroundTasks()
        self._changes = Broadcast[SessionView]()
        self.club = ClubClient(self)

    @property
    def reader(self) -> str:
        """What a request that only reads names as its session."""
        return self.session if self.connected.is_set() else self.identity.device or ""

    async def look(
        self, identity: Identity, sponsor: str | None = None, *, may_connect: bool = False
    ) -> requests.Welcome:
        """For a browser: read without a session, and so without being stored or seen.

        With `may_connect`, the first thing that needs a session begins one. If not, it fails.
        """
        welcome = await self.ask(requests.LookIn(identity))
        self.me, self.identity = welcome.me, identity
        self._sponsor, self._may_connect = sponsor, may_connect
        return welcome

    async def begun(self) -> str:
        """The session, which a browser that has only looked so far begins now."""
        if self._may_connect and not self.connected.is_set():
            async with self._connecting:
                if not self.connected.is_set():
                    await self.connect(self.identity, self._sponsor)
                    if self._welcomed:
                        await self.save_settings(Settings(welcomed=True), ["welcomed"])
        return self.session

    async def connect(self, identity: Identity, sponsor: str | None = None) -> requests.Welcome:
        welcome = await self.ask(requests.Connect(self.session, identity, sponsor))
        self.me, self.identity = welcome.me, identity
        self.connected.set()
        return welcome

    async def disconnect(self, cut_off_at: str = "") -> str | None:
        """It does not wait for earlier requests, whose lobby may be out of reach."""
        await asyncio.sleep(0)  # but they are sent first
        return await self._transport.request(requests.Disconnect(self.session, cut_off_at))

    async def until_ended(self) -> Problem:
        """Follow `me` until the host ends the session, and give the reason."""
        try:
            if not self.connected.is_set() and (why := await self._until_connected()):
                return why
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
        self.me = await self.ask(requests.Rename(await self.begun(), name))

    async def devices(self) -> tuple[member_requests.DeviceView, ...]:
        return await self.ask(member_requests.ListDevices(self.reader))

    async def remove_device(self, device: str) -> None:
        await self.ask(member_requests.RemoveDevice(await self.begun(), device))

    async def new_link_code(self) -> str:
        return await self.ask(member_requests.NewLinkCode(await self.begun()))

    async def preview_link(self, code: str) -> member_requests.LinkOffer:
        return await self.ask(member_requests.PreviewLink(self.identity, code))

    async def link(self, code: str, *, agreed: bool = False) -> str:
        name = await self.ask(member_requests.LinkDevice(self.identity, code, agreed))
        if not self.connected.is_set():  # or else the lobby ends the session
            linked = Problem("link.done", {"name": name}, ProblemKind.LINKED)
            self.me = replace(self.me, ended=linked)
            self._changes.publish(self.me)
        return name

    async def delete_my_data(self) -> None:
        await self.ask(member_requests.DeleteMyData(self.session))

    async def leaderboard(self, skip: int = 0, *, recent: bool = False) -> LeaderboardPage:
        return await self.ask(requests.Leaderboard(self.reader, skip, recent))

    async def check_coach(self) -> None:
        await self.ask(requests.CheckCoach(self.reader))

    async def save_settings(self, settings: Settings, changed: Collection[str]) -> None:
        if not self.connected.is_set() and {*changed} == {"welcomed"}:
            self._welcomed = True  # taking the tutorial is only looking
            return
        await self.ask(requests.SaveSettings(await self.begun(), settings, frozenset(changed)))

    async def unfinished(self) -> SavedGames:
        return await self.ask(requests.LatestUnfinished(self.reader))

    async def games(self, start: int = 0, most: int | None = None) -> GameList:
        return await self.ask(requests.PastGames(self.reader, start, most))

    async def game(self, key: str) -> Saved:
        return await self.ask(requests.FetchGame(self.reader, key))

    async def delete(self, key: str) -> None:
        await self.ask(requests.DeleteGame(await self.begun(), key))

    async def progress(self) -> Progress:
        return await self.ask(member_requests.FetchProgress(self.reader))

    async def add_progress(self, news: Progress) -> Progress:
        return await self.ask(member_requests.AddProgress(await self.begun(), news))

    async def puzzle_scores(self, day: date) -> tuple[PuzzleScore, ...]:
        return await self.ask(member_requests.PuzzleScores(day))

    async def open(self, config: GameConfig) -> RoomClient:
        return await self.enter(await self.ask(requests.StartGame(await self.begun(), config)))

    async def resume(self, saved: Saved) -> RoomClient:
        session = await self.begun()
        if saved.key:
            return await self.enter(await self.ask(requests.ResumeGame(session, saved.key)))
        return await self.enter(await self.ask(requests.StartFrom(session, saved.record)))

    async def open_table(self, config: GameConfig, options: RoomOptions) -> RoomClient:
        request = requests.OpenTable(await self.begun(), config, options)
        return await self.enter(await self.ask(request))

    async def find_opponent(self) -> RoomClient:
        return await self.enter(await self.ask(requests.FindOpponent(await self.begun())))

    async def join(self, code: str) -> RoomClient:
        return await self.enter(await self.ask(requests.JoinRoom(await self.begun(), code)))

    async def rejoin(self, *, only_games: bool = False) -> RoomClient | None:
        return await self._go_back(requests.Rejoin(self.session, only_games))

    async def return_to_room(self, code: str = "", podium: str = "") -> RoomClient | None:
        return await self._go_back(requests.ReturnToRoom(self.session, code, podium))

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

    async def _go_back(self, request: Request[requests.RoomTicket | None]) -> RoomClient | None:
        ticket = await self.ask(request) if self.connected.is_set() else None
        return await self.enter(ticket) if ticket else None

    async def _until_connected(self) -> Problem | None:
        """Gives the reason if a ban or a link comes first."""

        async def connected() -> Problem | None:
            await self.connected.wait()
            return None

        async def linked() -> Problem | None:
            with closing(self.changes()) as changes:
                return await anext(me.ended async for me in changes if me.ended)

        async def banned() -> Problem | None:
            return await current(self.follow(requests.AccessTopic(self.identity)))

        return await first_of(connected(), linked(), banned())
