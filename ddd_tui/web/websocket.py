"""One page's WebSocket, from the handshake through admission to its last message."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from aiohttp import WSMsgType, hdrs, web

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.bus.requests import CheckAccess
from ddd_tui.hosting.admission import Admission
from ddd_tui.runtime.log import log
from ddd_tui.text import Translator
from ddd_tui.web.connection import WebConnection
from ddd_tui.web.context import WebContext
from ddd_tui.web.html.documents import ending
from ddd_tui.web.identity import identify
from ddd_tui.web.messages import LONGEST_MESSAGE, TabStart, read_message
from ddd_tui.web.session import TabSession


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
    say, why = await _play(context, connection, socket, identity or Identity(address))
    if why and not connection.lost.is_set():
        log("closing", address=address, why=why.key)
    connection.abort_soon()
    with suppress(ConnectionError):
        await socket.send_json(_last_word(say, why))
        await socket.close()
    return socket


async def _play(
    context: WebContext, connection: WebConnection, socket: web.WebSocketResponse, who: Identity
) -> tuple[Translator, Problem | None]:
    """Gives the reader's language, and why the session was refused or has ended."""
    say = Translator(in_browser=True)
    try:
        kind, data, _ = await socket.receive()
        if not isinstance(start := read_message(data if kind is WSMsgType.TEXT else ""), TabStart):
            raise ProblemError("web.bad_message")
        say = Translator(start.language, in_browser=True)
        if not who.device:
            raise ProblemError("web.needs_cookie")
        await context.server.lobby.request(CheckAccess(Identity(who.address), before_login=True))
        with _place(context.admission, who.address):
            session = TabSession(context.server, who, start, socket)
            connection.begin_session(session.close)
            why = await session.run()
            return session.say, why
    except ProblemError as error:
        return say, error.problem


def _last_word(say: Translator, why: Problem | None) -> dict[str, str]:
    """After `end` a page waits for its player. After `pause`, or none, it tries again."""
    if not why or why.kind is ProblemKind.SERVER_AWAY:
        return {"type": "pause", "text": say("web.server_stopped" if why else "web.reconnecting")}
    return {"type": "end", "text": say.problem(why), "body": ending(say, say.problem(why))}


@contextmanager
def _place(admission: Admission, address: str) -> Iterator[None]:
    if refusal := admission.enter(address):
        raise ProblemError.of(refusal)
    try:
        yield
    finally:
        admission.leave(address)
