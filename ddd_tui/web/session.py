"""One tab's pages, for as long as its WebSocket is open."""

import asyncio
import json
from contextlib import suppress
from functools import partial
from time import monotonic

from aiohttp import WSMsgType, web

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.config.settings import Settings
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.privacy import Permit
from ddd_tui.hosting.visit import PRIVATE, Visit, admitted, projecting, remote_user
from ddd_tui.pages.blocks.game import Ask, Board
from ddd_tui.pages.navigator import MENU, Navigator
from ddd_tui.pages.page import Open
from ddd_tui.pages.user import User
from ddd_tui.pages.view import BACK, Action, PageView
from ddd_tui.runtime.log import log, log_crash
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text import Translator
from ddd_tui.web.html.screen import Screen
from ddd_tui.web.messages import Act, Go, Ping, TabStart, read_message

_BURST_SECONDS = 4
_LONGEST_QUEUE = 32
_LOADING_SECONDS = 0.25  # between two pictures of a page that is still being filled
_ACTED_ON = ("", "join", "night")  # by the first word of a link
_ON_THE_POSITION = ("move", "skip", "undo", "hint", "next")
_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def first_word(address: str) -> str:
    return address.split("/")[1]


class TabSession:
    """Obeys the page's messages in order, and sends it what has changed. It is hosting's `Caller`.

    Nothing is queued for a page that reads slowly: it is just sent fewer pictures.
    """

    def __init__(
        self,
        server: ServerContext,
        identity: Identity,
        start: TabStart,
        socket: web.WebSocketResponse,
    ) -> None:
        self.identity = identity
        self.say = Translator(start.language, in_browser=True)
        """For the last word, in the member's language once that is known."""
        self._server, self._start, self._socket = server, start, socket
        self._input = asyncio.Queue[Act | Go](_LONGEST_QUEUE)
        self._obeyed, self._refused = 0, False
        self._heard = monotonic()
        self._stale, self._closed = asyncio.Event(), asyncio.Event()
        self._why: Problem | None = None

    @property
    def idle_seconds(self) -> float:
        return monotonic() - self._heard

    def close(self, why: Problem | None = None) -> None:
        """The first reason holds."""
        if not self._closed.is_set():
            self._why = why
            self._closed.set()

    async def until_closed(self) -> Problem | None:
        await self._closed.wait()
        return self._why

    async def run(self) -> Problem | None:
        """Gives the reason why it has ended. A device that is linked begins again as its member."""
        reading = asyncio.create_task(self._read())
        try:
            why = await self._visit(self._start, ())
            while why and why.kind is ProblemKind.LINKED:
                why = await self._visit(self._start._replace(trail=(MENU,), fresh=False), (why,))
        except ProblemError as error:
            return error.problem
        except Exception as error:  # one connection's fault is no reason to stop the others
            log_crash(error)
            return Problem("session.crashed")
        finally:
            reading.cancel()
            await asyncio.wait([reading])
        return why

    async def _visit(self, start: TabStart, news: tuple[Problem, ...]) -> Problem | None:
        server, word = self._server, first_word(start.trail[-1])
        lobby = LobbyClient(server.lobby)
        permit = await admitted(server, self.identity, to_link=word == "link")
        user = remote_user(server, lobby, Settings(), start.language)
        user.in_browser, user.zone = True, start.zone
        if word == "standings":
            return await first_of(self._project(user), self.until_closed())
        welcome = await lobby.look(
            self.identity, permit.sponsor, may_connect=not permit.only_to_link
        )
        user.settings = welcome.settings
        try:
            return await Visit(server, self, user).run(partial(self._play, start, permit, news))
        finally:
            self.say = user.say

    async def _project(self, user: User) -> Problem | None:
        async with projecting(user) as navigator:
            await navigator.start(Open("/standings"), alone=True)
            await self._show(navigator)
        return None

    async def _play(
        self, start: TabStart, permit: Permit, news: tuple[Problem, ...], navigator: Navigator
    ) -> Problem | None:
        address, lobby = start.trail[-1], navigator.user.lobby
        if permit.only_to_link:
            await navigator.start(Open(address), alone=True)
            await self._show(navigator)
            return lobby.me.ended or PRIVATE
        if lobby.me.name:  # anybody else only looks, until they do something
            news += (await lobby.connect(self.identity, permit.sponsor)).warnings
        if start.fresh:
            action = "arrive" if first_word(address) in _ACTED_ON else ""
            await navigator.start(Open(address, action=action), or_menu=True)
        else:
            await navigator.start(Open(MENU))
            await navigator.retrace(start.trail)
        navigator.page.tell(*news)
        await self._show(navigator)
        return None

    async def _show(self, navigator: Navigator) -> None:
        navigator.changed.listener = self._stale.set
        self._stale.set()
        await first_of(navigator.until_ended(), self._obey(navigator), self._paint(navigator))

    async def _read(self) -> None:
        """Until the page goes, or sends a bad message. Past the rate it is held back."""
        rate = self._server.limits.input_rate
        allowance = TokenBucket(rate, rate * _BURST_SECONDS)
        try:
            async for kind, data, _ in self._socket:
                if kind is WSMsgType.PING:
                    await self._socket.pong(data)
                elif kind is not WSMsgType.PONG:
                    await self._take(read_message(data if kind is WSMsgType.TEXT else ""))
                if not allowance.spend():
                    await asyncio.sleep(1 / rate)
        except ProblemError as error:
            self.close(error.problem)
        except ConnectionError:
            pass
        finally:
            self.close()

    async def _take(self, message: TabStart | Act | Go | Ping) -> None:
        if isinstance(message, TabStart):
            raise ProblemError("web.bad_message")
        if isinstance(message, Ping):
            await self._send({"type": "pong"})
        else:
            self._heard = monotonic()
            await self._input.put(message)

    async def _obey(self, navigator: Navigator) -> None:
        while True:
            message, done = await self._input.get(), True
            await navigator.settled()
            try:
                if isinstance(message, Act):
                    done = _is_timely(message, navigator) and await navigator.act(
                        message.action._replace(question=navigator.question)
                    )
                elif navigator.page.view().at_stake:
                    await navigator.act(Action(BACK))  # which asks first
                elif navigator.has_menu:
                    await navigator.retrace(message.trail)
            finally:  # also if it was a link that ends the visit
                self._obeyed += 1
            self._refused = not done or navigator.page.notice is not None
            self._stale.set()

    async def _paint(self, navigator: Navigator) -> None:
        screen, answered = Screen(navigator), 0
        while await self._stale.wait() and not navigator.ended:
            self._stale.clear()
            changes = screen.changes()
            if answered != self._obeyed and not navigator.moving:
                answered = self._obeyed
                changes |= {"done": answered, "refused": self._refused}
            if changes:
                await self._send({"type": "view", **changes})
            if screen.loading:
                await asyncio.sleep(_LOADING_SECONDS)
        await asyncio.Future()

    async def _send(self, message: dict[str, object]) -> None:
        try:
            with suppress(ConnectionError):
                async with asyncio.timeout(self._server.limits.silence_seconds):
                    await self._socket.send_json(message, dumps=_as_json)
        except TimeoutError:
            log("not-reading", address=self.identity.address)
            self.close()


def _is_timely(act: Act, navigator: Navigator) -> bool:
    """An answer must be to the question in sight. Chat or Back need only be on the same page."""
    page, question = navigator.question
    return act.page == page and (
        act.question == str(question) or not _is_answer(act.action, navigator.page.view())
    )


def _is_answer(action: Action, view: PageView) -> bool:
    board = view.block(Board)
    options = board.asked.options if board and isinstance(board.asked, Ask) else ()
    return action.id in (*_ON_THE_POSITION, *(option.id for option in options))
