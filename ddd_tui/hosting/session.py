"""Runs one command for a remote terminal: the few words that stand in place of a shell."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from time import monotonic

from ai.coach import Coach
from ddd_tui.bus import requests
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.config.settings import Settings
from ddd_tui.engine.notation import quoted
from ddd_tui.hosting.coach import PermittedCoach
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.link_command import print_link_code, use_link_code
from ddd_tui.hosting.privacy import Permit, permit_for
from ddd_tui.hosting.showing import fitted, run_app, show_pages
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.club.projector import onlookers_session
from ddd_tui.pages.navigator import MENU, Navigator
from ddd_tui.pages.news import News
from ddd_tui.pages.page import Open
from ddd_tui.pages.user import Server, User
from ddd_tui.runtime.idling import IdleExemption
from ddd_tui.runtime.log import log, log_crash
from ddd_tui.runtime.tasks import BackgroundTasks, first_of
from ddd_tui.text import Translator, language_of
from ddd_tui.ui.look.terminal import Terminal, is_dumb

Activity = Callable[[Navigator, requests.Welcome], Coroutine[None, None, Problem | None]]
_PRIVATE = {  # by whether in a browser
    False: Problem("admission.private", kind=ProblemKind.SHUT_OUT),
    True: Problem("admission.private_page", kind=ProblemKind.SHUT_OUT),
}
_ARRIVE = "arrive"
_WORTH_RETURNING_TO = ("podium", "tutorial", "night")
_OF_A_ROOM = ("table", "seat", "podium", "night", "join")
_LEAVING_SECONDS = 5
_leaving = BackgroundTasks()
"""Sessions that have yet to tell the lobby that they are over. No player waits long for that."""


async def run_session(
    server: ServerContext, terminal: TerminalSession, command: str
) -> Problem | None:
    """Gives the reason why the command failed or was stopped, which the player has been told."""
    session = _Session(server, terminal, command)
    try:
        why = await session.obey()
    except ProblemError as error:
        why = error.problem
    except Exception as error:  # one connection's fault is no reason to stop the others
        log_crash(error)
        why = Problem("session.crashed")
    if why:
        terminal.write_line(fitted(session.say.problem(why), terminal), error=True)
    return why


async def _disconnect(lobby: LobbyClient, address: str) -> str | None:
    with suppress(ProblemError):  # the lobby has stopped, and has let the session go
        return await lobby.disconnect(address)
    return None


async def _go_back(navigator: Navigator, address: str, *, to_its_room: bool) -> None:
    """A browser takes its seat again first, whichever page it had over the table."""
    room, podium = None, address.partition("/podium/")[2]
    if to_its_room or podium:
        with suppress(ProblemError):  # it has closed
            room = await navigator.user.lobby.return_to_room(podium)
    if room:
        await navigator.return_to("/table", room)
    if not (room and _first_word(address) in _OF_A_ROOM):
        await navigator.return_to(address)


def _first_word(address: str) -> str:
    return address.removeprefix("/").partition("/")[0]


class _Session:
    """A command is an address and one action. In lines of text, it has no menu below it."""

    def __init__(self, server: ServerContext, terminal: TerminalSession, command: str) -> None:
        self.say = Translator(language_of(terminal.environ))
        self._server = server
        self._terminal = terminal
        self._words = command.split()
        self._permit = Permit()
        self._in_lines = self._words[:1] in (["plain"], ["menu"]) or is_dumb(terminal.environ)
        self._cut_off_at = ""

    async def obey(self) -> Problem | None:
        server, terminal, words = self._server, self._terminal, self._words
        await server.lobby.request(requests.CheckAccess(terminal.identity))
        permit = await permit_for(terminal.identity, server.keys, server.lobby)
        if not permit or (permit.only_to_link and not (words[:1] == ["link"] and words[1:])):
            return _PRIVATE[terminal.identity.in_browser]
        self._permit = permit
        return await (self._obey_page(words) if terminal.identity.in_browser else self._obey(words))

    async def _obey_page(self, words: list[str]) -> Problem | None:
        """The words of its path, and after `back` the address that it was at."""
        match words:
            case ["standings"] | ["back", _, "standings"]:
                return await self._show_standings()
            case ["link", code] | ["back", _, "link", code]:
                return await self._show(
                    Open(address_of("link", code)), then=Open(MENU, action="greet")
                )
            case ["back", address, *path]:
                return await self._show(Open(address_of(*path), action=_ARRIVE), back_to=address)
        return await self._show(Open(address_of(*words), action=_ARRIVE))

    async def _obey(self, words: list[str]) -> Problem | None:
        terminal = self._terminal
        has_lines = words[:1] == ["plain"] or self._in_lines or not terminal.has_terminal
        match words:
            case ["record", game]:
                text = await self._server.lobby.request(requests.FetchRecord(game))
                terminal.write_line(text.removesuffix("\n"))
                return None
            case ["link"]:
                return await self._in_session(
                    lambda navigator, _: print_link_code(navigator.user, terminal)
                )
            case ["link", *code]:
                return await use_link_code(self._server, terminal, self.say, code)
            case ["menu"] | ["plain", "menu"]:
                return await self._show(Open(MENU, action=_ARRIVE * terminal.has_terminal))
            case ["standings"] | ["plain", "standings"]:
                self._in_lines = has_lines
                return await self._show_standings()
            case ["puzzles" | "night" as page] | ["plain", "puzzles" | "night" as page]:
                self._in_lines = has_lines
                return await self._show(Open(f"/{page}", action=_ARRIVE))
            case ["night", code] | ["plain", "night", code]:
                self._in_lines = has_lines
                return await self._show(Open(address_of("join", code), action="night"))
        return await self._play(words)

    async def _play(self, words: list[str]) -> Problem | None:
        terminal, address = self._terminal, self._server.address
        match words:
            case [] | ["join", _] if not terminal.has_terminal:
                board = address.command(*map(quoted, words), terminal=True)
                return Problem(
                    "session.no_terminal", {"board": board, "plain": address.command("plain")}
                )
            case ["plain" | "join", code]:
                return await self._show(Open(address_of("join", code), action=_ARRIVE))
            case [] | ["plain"]:
                return await self._show(Open(MENU, action="play" if self._in_lines else _ARRIVE))
        facts = {"ssh": address.command(), "board": address.command(terminal=True)}
        return Problem("session.words", facts)

    async def _show(
        self, first: Open, *, then: Open | None = None, back_to: str = ""
    ) -> Problem | None:
        """Once the device has been linked, it all begins again as its new member, at `then`."""
        terminal, server = self._terminal, self._server
        why = await self._in_session(partial(self._show_pages, first, back_to, ()))
        while why and why.kind is ProblemKind.LINKED and not self._in_lines:
            permit = await permit_for(terminal.identity, server.keys, server.lobby)
            if not permit or permit.only_to_link:
                return _PRIVATE[terminal.identity.in_browser]
            self._permit = permit
            why = await self._in_session(partial(self._show_pages, then or first, "", (why,)))
        return why

    async def _show_pages(
        self,
        first: Open,
        back_to: str,
        news: tuple[Problem, ...],
        navigator: Navigator,
        welcome: requests.Welcome,
    ) -> Problem | None:
        user, terminal, only_to_link = navigator.user, self._terminal, self._permit.only_to_link
        warnings = [*news, *welcome.warnings]
        if welcome.namesake:
            facts = {
                "name": welcome.namesake,
                "own": welcome.me.name,
                "ssh": self._server.address.command(),
            }
            warnings.append(Problem("link.name_taken", facts))

        async def start() -> None:
            # A page that connects again does not repeat what its link did, once it has a name.
            opening = Open(MENU) if back_to and not welcome.me.nameless else first
            # Over SSH a wrong code ends the command, so that it can be typed again.
            forgiving = user.in_browser and not only_to_link
            await navigator.start(opening, alone=user.in_lines or only_to_link, or_menu=forgiving)
            address = back_to or (welcome.cut_off_at if len(navigator.pages) == 1 else "")
            if not (navigator.ended or only_to_link) and navigator.has_menu:
                if terminal.has_terminal:  # a script begins where its command says
                    await _go_back(navigator, address, to_its_room=bool(back_to))
                if not user.in_lines:
                    navigator.page.tell(*warnings)

        if user.in_lines:
            offer = [user.say("line.menu_offer")] * (
                first.action == "play" or self._words[:1] == ["join"]
            )
            for line in (*map(user.say.problem, warnings), *offer):
                terminal.write_line(fitted(line, terminal))
        try:
            why = await show_pages(
                self._server, terminal, navigator, start(), may_switch=not only_to_link
            )
        except asyncio.CancelledError:
            if navigator.pages and _first_word(navigator.page.address) in _WORTH_RETURNING_TO:
                self._cut_off_at = navigator.page.address
            raise
        return _PRIVATE[True] if only_to_link else why

    async def _show_standings(self) -> Problem | None:
        """On the screen for as long as the connection lasts, or else once. It needs no session."""
        server, terminal = self._server, self._terminal
        user = self._user(LobbyClient(server.lobby), server.coach, Settings())

        async def show() -> Problem | None:
            if not user.in_lines:
                async with Navigator(
                    user, News(user, partial(onlookers_session, user))
                ) as navigator:
                    await navigator.start(Open("/standings"), alone=True)
                    if not await run_app(server, terminal, navigator):
                        return None
            user.in_lines = True
            async with Navigator(user) as navigator:
                start = navigator.start(Open("/nights/latest"), alone=True)
                return await show_pages(server, terminal, navigator, start)

        return await first_of(show(), terminal.until_closed())

    async def _in_session(self, activity: Activity) -> Problem | None:
        server, terminal, began = self._server, self._terminal, monotonic()
        lobby, identity = LobbyClient(server.lobby), terminal.identity
        welcome = await lobby.connect(identity, self._permit.sponsor)
        log("arrived", name=lobby.me.name, address=identity.address, key=identity.device or "none")
        user = self._user(lobby, PermittedCoach(server.coach, lobby), welcome.settings)
        try:
            async with Navigator(user, News(user)) as navigator:
                navigator.moved.listener = partial(self._note_address, navigator)
                endings = (
                    lobby.until_ended(),
                    activity(navigator, welcome),
                    terminal.until_closed(),
                )
                return await first_of(*endings, self._until_idle(user.server.exemption))
        finally:
            self.say = user.say
            log("left", name=lobby.me.name, seconds=round(monotonic() - began))
            leaving = _leaving.start(_disconnect(lobby, self._cut_off_at))
            if not lobby.me.reconnecting:
                await asyncio.wait([leaving], timeout=_LEAVING_SECONDS)
            if code := leaving.result() if leaving.done() else lobby.me.return_code:
                address = server.address
                command = address.command("plain", code) if user.in_lines else address.joining(code)
                terminal.write_line(self.say("session.come_back", command=command))

    def _note_address(self, navigator: Navigator) -> None:
        self._terminal.note_address(navigator.page.address)

    def _user(self, lobby: LobbyClient, coach: Coach, settings: Settings) -> User:
        server, terminal = self._server, self._terminal
        return User(
            lobby,
            server.study,
            coach,
            lobby,
            settings,
            language_of(terminal.environ),
            online=Server(lobby, server.address, IdleExemption(), server.load),
            unicode=Terminal.of(terminal.environ).uses_unicode(settings.characters),
            in_browser=terminal.identity.in_browser,
            in_lines=self._in_lines,
        )

    async def _until_idle(self, exemption: IdleExemption) -> Problem:
        limit = self._server.limits.idle_seconds
        while (idle := min(self._terminal.idle_seconds, exemption.seconds_since)) < limit:  # noqa: ASYNC110 - once a limit
            await asyncio.sleep(limit - idle)
        return Problem("session.idle", {"seconds": f"{limit:g}"})
