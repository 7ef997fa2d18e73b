"""Runs one command for a remote terminal: the few words that stand in place of a shell."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial

from ddd_tui.bus import requests
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.config.settings import Settings
from ddd_tui.engine.notation import quoted
from ddd_tui.hosting import slow_commands
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.link_command import print_link_code, use_link_code
from ddd_tui.hosting.privacy import Permit
from ddd_tui.hosting.showing import fitted, run_app, show_pages
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.hosting.visit import Visit, admitted, projecting, remote_user
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.navigator import MENU, Navigator
from ddd_tui.pages.page import Open
from ddd_tui.pages.user import User
from ddd_tui.runtime.log import log_crash
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text import Translator, language_of
from ddd_tui.ui.look.terminal import Terminal, is_dumb

Activity = Callable[[Visit, requests.Welcome, Navigator], Coroutine[None, None, Problem | None]]
_ARRIVE = "arrive"
_WORTH_RETURNING_TO = ("/podium", "/tutorial", "/night")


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


class _Session:
    """A command is an address and one action. In lines of text, it has no menu below it."""

    def __init__(self, server: ServerContext, terminal: TerminalSession, command: str) -> None:
        self.say = Translator(language_of(terminal.environ))
        self._server = server
        self._terminal = terminal
        self._words = command.split()
        self._permit = Permit()
        self._in_lines = self._words[:1] in (["plain"], ["menu"]) or is_dumb(terminal.environ)

    async def obey(self) -> Problem | None:
        words, identity = self._words, self._terminal.identity
        to_link = words[:1] == ["link"] and len(words) > 1
        self._permit = await admitted(self._server, identity, to_link=to_link)
        terminal = self._terminal
        has_lines = words[:1] == ["plain"] or self._in_lines or not terminal.has_terminal
        match words:
            case ["record", game]:
                text = await self._server.lobby.request(requests.FetchRecord(game))
                terminal.write_line(text.removesuffix("\n"))
                return None
            case ["link"]:
                return await self._in_session(
                    lambda visit, welcome, navigator: print_link_code(navigator.user, terminal)
                )
            case ["link", *code]:
                return await use_link_code(self._server, terminal, self.say, code)
            case ["turns" | "challenge" | "accept" | "decline", *_]:
                return await self._obey_about_slow_games(words)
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

    async def _obey_about_slow_games(self, words: list[str]) -> Problem | None:
        match words:
            case ["turns"] | ["turns", "--json"]:
                lobby = LobbyClient(self._server.lobby)
                user = self._user(lobby, (await lobby.look(self._terminal.identity)).settings)
                for line in await slow_commands.turns(user, as_json=bool(words[1:])):
                    self._terminal.write_line(line)
                return None
            case ["challenge", *rest]:
                return await self._print(lambda user: slow_commands.challenge(user, rest))
            case ["accept" | "decline" as verb, name]:
                accepts = verb == "accept"
                return await self._print(partial(slow_commands.answer, name=name, accepts=accepts))
        return Problem("slow.usage", {"ssh": self._server.address.command()})

    async def _print(self, command: Callable[[User], Awaitable[list[str]]]) -> Problem | None:
        async def activity(visit: Visit, welcome: requests.Welcome, navigator: Navigator) -> None:
            for line in await command(navigator.user):
                self._terminal.write_line(fitted(line, self._terminal))

        return await self._in_session(activity)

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

    async def _show(self, first: Open) -> Problem | None:
        """Once the device has been linked, it all begins again as its new member."""
        why = await self._in_session(partial(self._show_pages, first, ()))
        while why and why.kind is ProblemKind.LINKED and not self._in_lines:
            self._permit = await admitted(self._server, self._terminal.identity)
            why = await self._in_session(partial(self._show_pages, first, (why,)))
        return why

    async def _show_pages(
        self,
        first: Open,
        news: tuple[Problem, ...],
        visit: Visit,
        welcome: requests.Welcome,
        navigator: Navigator,
    ) -> Problem | None:
        user, terminal = navigator.user, self._terminal
        user.is_back = bool(welcome.cut_off_at)
        warnings = [*news, *welcome.warnings]
        if welcome.namesake:
            facts = {
                "name": welcome.namesake,
                "own": welcome.me.name,
                "ssh": self._server.address.command(),
            }
            warnings.append(Problem("link.name_taken", facts))

        async def start() -> None:
            await navigator.start(first, alone=user.in_lines)
            if navigator.ended or not navigator.has_menu:
                return
            # A script begins where its command says.
            is_elsewhere = welcome.cut_off_at not in ("", MENU)
            if is_elsewhere and terminal.has_terminal and len(navigator.pages) == 1:
                await navigator.retrace([MENU, welcome.cut_off_at])
            if not user.in_lines:
                navigator.page.tell(*warnings)

        if user.in_lines:
            offer = [user.say("line.menu_offer")] * (
                first.action == "play" or self._words[:1] == ["join"]
            )
            for line in (*map(user.say.problem, warnings), *offer):
                terminal.write_line(fitted(line, terminal))
        try:
            return await show_pages(self._server, terminal, navigator, start())
        except asyncio.CancelledError:
            visit.cut_off_at = _place_of(navigator)
            raise

    async def _show_standings(self) -> Problem | None:
        """On the screen for as long as the connection lasts, or else once. It needs no session."""
        server, terminal = self._server, self._terminal
        user = self._user(LobbyClient(server.lobby), Settings())

        async def show() -> Problem | None:
            if not user.in_lines:
                async with projecting(user) as navigator:
                    await navigator.start(Open("/standings"), alone=True)
                    if not await run_app(server, terminal, navigator):
                        return None
            user.in_lines = True
            async with Navigator(user) as navigator:
                start = navigator.start(Open("/nights/latest"), alone=True)
                return await show_pages(server, terminal, navigator, start)

        return await first_of(show(), terminal.until_closed())

    async def _in_session(self, activity: Activity) -> Problem | None:
        server, terminal, lobby = self._server, self._terminal, LobbyClient(self._server.lobby)
        welcome = await lobby.connect(terminal.identity, self._permit.sponsor)
        user = self._user(lobby, welcome.settings)
        visit = Visit(server, terminal, user)
        try:
            return await visit.run(partial(activity, visit, welcome))
        finally:
            self.say, address = user.say, server.address
            if code := visit.return_code:
                command = address.command("plain", code) if user.in_lines else address.joining(code)
                terminal.write_line(self.say("session.come_back", command=command))

    def _user(self, lobby: LobbyClient, settings: Settings) -> User:
        environ = self._terminal.environ
        user = remote_user(self._server, lobby, settings, language_of(environ))
        user.unicode = Terminal.of(environ).uses_unicode(settings.characters)
        user.in_lines = self._in_lines
        return user


def _place_of(navigator: Navigator) -> str:
    """Where somebody who is cut off comes back to. The menu stands for any other screen."""
    if navigator.pages and navigator.page.address.startswith(_WORTH_RETURNING_TO):
        return navigator.page.address
    return MENU if navigator.pages and not navigator.user.scripted else ""
