"""One page's WebSocket, from the handshake through admission to its last message."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import WSMsgType, hdrs, web

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.bus.requests import CheckAccess
from ddd_tui.hosting.admission import Admission
from ddd_tui.hosting.session import run_session
from ddd_tui.runtime.log import log
from ddd_tui.text import Translator
from ddd_tui.web.connection import WebConnection
from ddd_tui.web.context import WebContext
from ddd_tui.web.identity import identify
from ddd_tui.web.messages import LONGEST_MESSAGE, PageStart, read_message
from ddd_tui.web.outbox import Outbox
from ddd_tui.web.session import BrowserSession


async def serve_websocket(context: WebContext, request: web.Request) -> web.StreamResponse:
    connection = WebConnection.of(request)
    address = context.site.client_address(request, connection.peer)
    if not context.site.is_own_page(request, connection.peer):
        log("origin-refused", address=address)
        raise web.HTTPForbidden
    if not connection.wait_as(address):
        raise web.HTTPTooManyRequests
    socket = web.WebSocketResponse(
        # aiohttp pings after this long a silence, and waits half as long again for the answer.
        heartbeat=context.server.limits.silence_seconds * 2 / 3,
        autoping=False,  # so that pings count against the rate of messages
        compress=False,  # it would cost more memory than the rest of the connection
        max_msg_size=LONGEST_MESSAGE + 1,  # aiohttp refuses this size itself
    )
    if not socket.can_prepare(request):
        raise web.HTTPBadRequest
    await socket.prepare(request)
    identity = identify(request, address, request.headers[hdrs.ORIGIN])
    await _PageSocket(context, connection, socket).run(address, identity)
    return socket


class _PageSocket:
    """An open WebSocket. It gets a session, or a refusal, and at the end it is told why."""

    def __init__(
        self, context: WebContext, connection: WebConnection, socket: web.WebSocketResponse
    ) -> None:
        self._context = context
        self._connection = connection
        self._socket = socket
        self._outbox = Outbox(socket)

    async def run(self, address: str, identity: Identity | None) -> None:
        delivering, say = asyncio.create_task(self._outbox.deliver()), Translator()
        try:
            start = await self._read_start()
            say = Translator(start.language)
            why = await self._play(start, identity) if identity else Problem("web.needs_cookie")
        except ProblemError as error:
            why = error.problem
        except BaseException:
            delivering.cancel()
            raise
        if why and not self._connection.lost.is_set():
            log("closing", address=address, why=why.key)
        self._say_last_word(why, say)
        self._connection.abort_soon()
        await delivering
        await self._socket.close()

    async def _read_start(self) -> PageStart:
        message = await self._socket.receive()
        start = read_message(message.data) if message.type is WSMsgType.TEXT else None
        if not isinstance(start, PageStart):
            raise ProblemError("web.bad_message")
        return start

    async def _play(self, start: PageStart, identity: Identity) -> Problem | None:
        server, connection = self._context.server, self._connection
        await server.lobby.request(CheckAccess(Identity(identity.address), before_login=True))
        with _place(self._context.admission, identity.address):
            rate = server.limits.input_rate
            session = BrowserSession(identity, rate, start, connection, self._outbox)
            connection.begin_session(session.close)
            following = asyncio.create_task(session.follow(self._socket))
            try:
                return await run_session(server, session, start.command)
            finally:
                following.cancel()
                await asyncio.wait([following])

    def _say_last_word(self, why: Problem | None, say: Translator) -> None:
        """After `end` a page waits for its player. After `pause`, or none, it tries again."""
        if why and why.kind is ProblemKind.SERVER_AWAY:
            self._outbox.put("pause", text=say("web.server_stopped"))
        else:
            self._outbox.put("end", text=say.problem(why) if why else say("web.goodbye"))
        self._outbox.finish()


@contextmanager
def _place(admission: Admission, address: str) -> Iterator[None]:
    if refusal := admission.enter(address):
        raise ProblemError.of(refusal)
    try:
        yield
    finally:
        admission.leave(address)
