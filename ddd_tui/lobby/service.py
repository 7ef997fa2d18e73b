"""A running lobby, as the transport that is in its own process."""

import asyncio
import contextvars
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from ai.coach import Coach
from ddd_tui.bus import admin_requests
from ddd_tui.bus.interfaces import Decide
from ddd_tui.bus.problems import CLOSING, ProblemError
from ddd_tui.bus.transport import Request, Topic, session_of
from ddd_tui.config.limits import Limits
from ddd_tui.lobby.expiry import expire, expire_hourly
from ddd_tui.lobby.handlers import HANDLERS
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.runtime.log import log
from ddd_tui.runtime.readings import Readings
from ddd_tui.runtime.streams import Stream
from ddd_tui.runtime.tasks import BackgroundTasks
from ddd_tui.storage.server.connection_thread import StoreError
from ddd_tui.storage.server.database import Database
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.storage.server.key_file import KeyFile

T = TypeVar("T")


class LobbyService:
    """The bus's `Transport`: hands each message to its handler. Get one from `running_lobby`."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self._stopped = False
        self._answering = BackgroundTasks()
        self._own_context = contextvars.copy_context()
        self._session_locks = WeakValueDictionary[str, asyncio.Lock]()

    async def request(self, request: Request[T]) -> T:
        return cast(T, await self._handle(request))

    async def subscribe(self, topic: Topic[T]) -> Stream[T]:
        return cast(Stream[T], await self._handle(topic))

    def readings(self) -> Readings:
        lobby = self.lobby
        counts = len(lobby.sessions.by_id), len(lobby.rooms.under_way())
        ready = not (self._stopped or lobby.context.clock.is_stopped)
        return Readings(ready, *counts, lobby.database.failed_writes)

    def note_contact(self, seconds: float, fronts: tuple[admin_requests.FrontSummary, ...]) -> None:
        """Behind a broker: players can be reached now. Without more word, the clocks soon stop."""
        self.lobby.context.clock.run_for(seconds)
        self.lobby.fronts = fronts

    async def stop(self) -> None:
        """Answer what has been asked, and end every stream. What is stored stays for next time."""
        self._stopped = True
        await self._answering.finish()
        self.lobby.night.close()
        self.lobby.slow.close()
        self.lobby.club.news.close()
        for room in self.lobby.rooms:
            room.suspend(CLOSING)
        for session in self.lobby.sessions:
            session.end(CLOSING)
        self.lobby.context.feed.close()
        await self.lobby.context.tasks.finish()

    async def _handle(self, message: object) -> object:
        """In a task of its own, which its caller cannot cancel.

        That task does not inherit the caller's context variables, which would keep a whole app
        alive for as long as any room that it opens.
        """
        if self._stopped:
            raise ProblemError.of(CLOSING)
        task = self._answering.start(self._answer(message), self._own_context.copy())
        return await asyncio.shield(task)

    async def _answer(self, message: object) -> object:
        try:
            return await self._in_order(message)
        except StoreError as error:
            log("request-refused", request=type(message).__name__, reason=error.cause)
            if type(message).__module__ == admin_requests.__name__:
                raise self.lobby.database.for_host(error) from None
            raise

    async def _in_order(self, message: object) -> object:
        handler = HANDLERS[type(message)]
        if not (session := session_of(message)):
            return await handler(self.lobby, message)
        async with self._session_locks.setdefault(session, asyncio.Lock()):
            return await handler(self.lobby, message)


@asynccontextmanager
async def running_lobby(
    folder: ServerFolder, decide: Decide, coach: Coach, limits: Limits, keys: KeyFile
) -> AsyncIterator[LobbyService]:
    """A lobby on this folder's database, which goes on from where the last one stopped."""
    database = Database(folder.database)
    lobby = Lobby(database, decide, coach, limits, folder.motd, keys)
    service = LobbyService(lobby)
    expiring = asyncio.create_task(expire_hourly(lobby.context, lobby.rooms))
    try:
        try:
            await database.purge(however_large=True)
            await lobby.bans.load()
            await expire(lobby.context, lobby.rooms)
            await lobby.slow.restore()
            await lobby.rooms.restore()
            await lobby.night.restore()
            await lobby.club.load()
        except StoreError as error:
            raise database.for_host(error) from None
        yield service
    finally:
        expiring.cancel()
        await service.stop()
        database.close()
