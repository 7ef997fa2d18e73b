"""What a plain request gets: a whole page, or a game's record. None of it changes anything."""

import asyncio
import re
from contextlib import suppress

from aiohttp import hdrs, web

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.bus.requests import FetchRecord
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.config.settings import Settings
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.visit import admitted, remote_user
from ddd_tui.pages.addresses import is_address
from ddd_tui.pages.navigator import Navigator
from ddd_tui.pages.page import Open
from ddd_tui.pages.user import User
from ddd_tui.web import identity
from ddd_tui.web.connection import WebConnection
from ddd_tui.web.context import WebContext
from ddd_tui.web.html import documents
from ddd_tui.web.html.screen import Screen
from ddd_tui.web.messages import address_in, language_in
from ddd_tui.web.session import first_word

_RECORD = re.compile(r"/game/([0-9A-Za-z-]{1,40})\.ddd")
# They test a code, or need a session.
_LEFT_TO_THE_SOCKET = ("link", "table", "night", "challenge", "slow", "news")
_PATIENCE_SECONDS = 1
_PRIVATE = {"Cache-Control": "no-store"}  # it comes with a cookie, and is for one reader


async def serve_page(context: WebContext, request: web.Request) -> web.Response:
    server, site, peer = context.server, context.site, WebConnection.of(request).peer
    language = language_in(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))
    user = remote_user(server, LobbyClient(server.lobby), Settings(), language)
    user.in_browser = True
    address = address_in(request.rel_url.raw_path)
    if not (origins := site.origins(request, peer)):
        return _refusal(user, Problem("web.unknown_name"), 421, home=f"{server.address.url}/")
    who = identity.identify_or_invent(request, site.client_address(request, peer), origins)
    if not (address.startswith("/") and is_address(address)):
        with suppress(ProblemError, TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                user.settings = (await user.lobby.look(who)).settings
        return _refusal(user, Problem("web.no_page"), 404)
    try:
        response = await _answer(server, user, who, address)
    except ProblemError as error:
        is_unwelcome = error.problem.kind is ProblemKind.SHUT_OUT
        response = _refusal(user, error.problem, 403 if is_unwelcome else 404)
    for origin in origins:  # the WebSocket will say which of them the page is at
        identity.renew_cookie(request, response, origin)
    return response


async def _answer(server: ServerContext, user: User, who: Identity, address: str) -> web.Response:
    """A page that is slow to come, or needs its WebSocket, says that it is connecting."""
    word = first_word(address)
    if record := _RECORD.fullmatch(address):
        await admitted(server, who)
        return await _record(server, record[1])
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                if word != "link":  # or the answer would tell whether any code is open
                    await admitted(server, who)
                if word != "standings":
                    user.settings = (await user.lobby.look(who)).settings
                if word not in _LEFT_TO_THE_SOCKET and (html := await _whole_page(user, address)):
                    return _page(html)
    except ProblemError as error:
        if error.problem.kind is not ProblemKind.SERVER_AWAY:
            raise
    return _page(documents.connecting(user, word))


async def _whole_page(user: User, address: str) -> str | None:
    """The user has no session, so the lobby would refuse whatever changes anything."""
    async with Navigator(user) as navigator:
        await navigator.start(Open(address), alone=True)
        if navigator.ended:
            return None
        screen = Screen(navigator)
        return documents.page(user, first_word(address), screen.whole(), screen.title)


async def _record(server: ServerContext, game: str) -> web.Response:
    text = await server.lobby.request(FetchRecord(game))
    saving = f'attachment; filename="{game}.ddd"'
    return web.Response(text=text, headers={**_PRIVATE, hdrs.CONTENT_DISPOSITION: saving})


def _refusal(user: User, why: Problem, status: int, home: str = "/") -> web.Response:
    return _page(documents.refusal(user, why, home), status)


def _page(html: str, status: int = 200) -> web.Response:
    response = web.Response(text=html, content_type="text/html", status=status, headers=_PRIVATE)
    response.enable_compression()
    return response
