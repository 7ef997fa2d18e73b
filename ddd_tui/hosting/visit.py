"""One remote player's time on the server, whether they have a terminal or a browser."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Protocol

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.bus.requests import CheckAccess
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.config.settings import Settings
from ddd_tui.hosting.coach import PermittedCoach
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.privacy import Permit, permit_for
from ddd_tui.pages.club.projector import onlookers_session
from ddd_tui.pages.navigator import Navigator
from ddd_tui.pages.news import News
from ddd_tui.pages.user import Server, User
from ddd_tui.runtime.idling import IdleExemption
from ddd_tui.runtime.log import log
from ddd_tui.runtime.tasks import BackgroundTasks, first_of

PRIVATE = Problem("admission.private", kind=ProblemKind.SHUT_OUT)
_LEAVING_SECONDS = 5
_leaving = BackgroundTasks()
"""Sessions that have yet to tell the lobby that they are over. No player waits long for that."""


class Caller(Protocol):
    @property
    def identity(self) -> Identity: ...

    @property
    def idle_seconds(self) -> float:
        """The time since the last input."""

    async def until_closed(self) -> Problem | None:
        """Wait until the connection is lost or told to stop, and give the reason."""


async def admitted(server: ServerContext, identity: Identity, *, to_link: bool = False) -> Permit:
    """Raises `ProblemError` for somebody who is banned, or whom a private server does not know."""
    await server.lobby.request(CheckAccess(identity))
    permit = await permit_for(identity, server.keys, server.lobby)
    if not permit or (permit.only_to_link and not to_link):
        raise ProblemError.of(PRIVATE)
    return permit


def remote_user(
    server: ServerContext, lobby: LobbyClient, settings: Settings, language: str
) -> User:
    online = Server(lobby, server.address, IdleExemption(), server.load)
    coach = PermittedCoach(server.coach, lobby)
    return User(lobby, server.study, coach, lobby, settings, language, online=online)


def projecting(user: User) -> Navigator:
    """For `/standings`, which needs no session, and has no limit on idling."""
    return Navigator(user, News(user, partial(onlookers_session, user)))


class Visit:
    """Runs a user's pages until they leave, idle too long, or are sent away by the host."""

    def __init__(self, server: ServerContext, caller: Caller, user: User) -> None:
        self.cut_off_at = ""
        """Set it to a page's address, and the member's next terminal begins there."""
        self.return_code: str | None = None
        """Once it is over: a guest's, if they have a game to come back to."""
        self._server, self._caller, self._user = server, caller, user

    async def run(
        self, activity: Callable[[Navigator], Coroutine[None, None, Problem | None]]
    ) -> Problem | None:
        user, lobby, began = self._user, self._user.lobby, monotonic()
        try:
            async with Navigator(user, News(user)) as navigator:
                return await first_of(
                    self._log_arrival(),
                    lobby.until_ended(),
                    self._until_idle(),
                    activity(navigator),
                    self._caller.until_closed(),
                )
        finally:
            if lobby.connected.is_set():
                log("left", name=lobby.me.name, seconds=round(monotonic() - began))
            leaving = _leaving.start(_disconnect(lobby, self.cut_off_at))
            if not lobby.me.reconnecting:
                await asyncio.wait([leaving], timeout=_LEAVING_SECONDS)
            self.return_code = leaving.result() if leaving.done() else lobby.me.return_code

    async def _log_arrival(self) -> Problem | None:
        """A browser that only looks never arrives."""
        lobby, identity = self._user.lobby, self._caller.identity
        await lobby.connected.wait()
        log("arrived", name=lobby.me.name, address=identity.address, key=identity.device or "none")
        return await asyncio.Future[Problem]()

    async def _until_idle(self) -> Problem:
        limit, exemption = self._server.limits.idle_seconds, self._user.server.exemption
        while (idle := min(self._caller.idle_seconds, exemption.seconds_since)) < limit:  # noqa: ASYNC110 - once a limit
            await asyncio.sleep(limit - idle)
        return Problem("session.idle", {"seconds": f"{limit:g}"})


async def _disconnect(lobby: LobbyClient, address: str) -> str | None:
    with suppress(ProblemError):  # the lobby has stopped, and has let the session go
        return await lobby.disconnect(address)
    return None
