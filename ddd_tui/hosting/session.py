"""Runs one command for a remote terminal: the few words that stand in place of a shell."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from time import monotonic

from ddd_tui.bus import requests
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.client.night import look_at_night
from ddd_tui.engine.notation import quoted
from ddd_tui.hosting.coach import PermittedCoach
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.line_mode import fitted, play_in_line_mode, train_in_lines, use_menu_in_lines
from ddd_tui.hosting.link_command import print_link_code, use_link_code
from ddd_tui.hosting.openings import Wish, opening_for, opening_in_browser
from ddd_tui.hosting.privacy import Permit, permit_for
from ddd_tui.hosting.projector import show_standings
from ddd_tui.hosting.remote_player import RemotePlayer
from ddd_tui.hosting.screen.run import play_on_screen
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.runtime.log import log, log_crash
from ddd_tui.runtime.tasks import BackgroundTasks, first_of
from ddd_tui.text import Translator, language_of
from ddd_tui.ui.look.terminal import is_dumb
from ddd_tui.ui.services import NightOpening, Training

Interface = Callable[[RemotePlayer], Coroutine[None, None, Problem | None]]
_PRIVATE = {False: "admission.private", True: "admission.private_page"}  # by whether in a browser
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


async def _disconnect(lobby: LobbyClient) -> str | None:
    with suppress(ProblemError):  # the lobby has stopped, and has let the session go
        return await lobby.disconnect()
    return None


class _Session:
    def __init__(self, server: ServerContext, terminal: TerminalSession, command: str) -> None:
        self.say = Translator(language_of(terminal.environ))
        self._server = server
        self._terminal = terminal
        self._command = command
        self._permit = Permit()
        self._in_lines = command.split()[:1] in (["plain"], ["menu"]) or is_dumb(terminal.environ)

    async def obey(self) -> Problem | None:
        server, terminal, words = self._server, self._terminal, self._command.split()
        await server.lobby.request(requests.CheckAccess(terminal.identity))
        permit = await permit_for(terminal.identity, server.keys, server.lobby)
        if not permit or (permit.only_to_link and not (words[:1] == ["link"] and words[1:])):
            return Problem(_PRIVATE[terminal.identity.in_browser])
        self._permit = permit
        if terminal.identity.in_browser:
            return await self._obey_page(words)
        return await self._obey_command(words)

    async def _obey_page(self, words: list[str]) -> Problem | None:
        returning = words[:1] == ["back"]
        match words[returning:]:
            case ["link", code]:
                return await self._on_screen(Wish(link=code))
            case ["join", code]:
                return await self._on_screen(Wish(table=code, returning=returning))
            case ["night"]:
                return await self._on_screen(Wish(night=True, returning=returning))
            case ["standings"]:
                return await show_standings(self._server, self._terminal, self.say, in_lines=False)
        return await self._on_screen(Wish(returning=returning))

    async def _obey_command(self, words: list[str]) -> Problem | None:
        terminal = self._terminal
        match words:
            case ["record", game]:
                text = await self._server.lobby.request(requests.FetchRecord(game))
                terminal.write_line(text.removesuffix("\n"))
                return None
            case ["link"]:
                return await self._run(print_link_code)
            case ["link", *code]:
                return await use_link_code(self._server, terminal, self.say, code)
            case ["menu"] | ["plain", "menu"]:
                return await self._run(use_menu_in_lines)
            case ["puzzles"] | ["plain", "puzzles"]:
                return await self._either_way(train_in_lines, Wish(training=Training("puzzles")))
            case ["night", *code] | ["plain", "night", *code] if len(code) <= 1:
                return await self._either_way(play_in_line_mode, Wish("".join(code), night=True))
            case ["standings"] | ["plain", "standings"]:
                in_lines = self._in_lines or not terminal.has_terminal
                return await show_standings(self._server, terminal, self.say, in_lines=in_lines)
        return await self._play(words)

    async def _play(self, words: list[str]) -> Problem | None:
        address, terminal = self._server.address, self._terminal
        match words:
            case ["plain", *code] if len(code) <= 1:
                return await self._run(play_in_line_mode, Wish("".join(code), only_games=True))
            case [] | ["join", _] if terminal.has_terminal:
                wish = Wish(words[1] if words else None, only_games=self._in_lines)
                if self._in_lines:
                    return await self._run(play_in_line_mode, wish)
                return await self._on_screen(wish)
            case [] | ["join", _]:
                board = address.command(*map(quoted, words), terminal=True)
                facts = {"board": board, "plain": address.command("plain")}
                return Problem("session.no_terminal", facts)
        facts = {"ssh": address.command(), "board": address.command(terminal=True)}
        return Problem("session.words", facts)

    async def _either_way(self, in_lines: Interface, wish: Wish) -> Problem | None:
        if self._in_lines or not self._terminal.has_terminal:
            self._in_lines = True
            return await self._run(in_lines, wish)
        return await self._on_screen(wish)

    async def _on_screen(self, wish: Wish) -> Problem | None:
        """Once the device has been linked, the app begins again as its new member."""
        why = await self._run(self._play_on_screen, wish)
        while why and why.kind is ProblemKind.LINKED:
            identity, server = self._terminal.identity, self._server
            permit = await permit_for(identity, server.keys, server.lobby)
            if not permit or permit.only_to_link:
                return Problem(_PRIVATE[identity.in_browser])
            self._permit = permit
            again = Wish(table=wish.table, night=wish.night)
            why = await self._run(self._play_on_screen, again, [why])
        return why

    async def _play_on_screen(self, player: RemotePlayer) -> Problem | None:
        wants_lines = await play_on_screen(player)
        if self._permit.only_to_link:
            return Problem(_PRIVATE[True])
        if not wants_lines:
            return None
        self._in_lines, room = True, await player.lobby.return_to_room()
        if isinstance(player.opening, Training) and not room:
            return await train_in_lines(player)
        at_night = (await look_at_night(player.lobby)).takes_part
        player.opening = room or (NightOpening.NIGHT if at_night else None)
        return await play_in_line_mode(player)

    async def _run(
        self, interface: Interface, wish: Wish | None = None, news: Sequence[Problem] = ()
    ) -> Problem | None:
        """In a session with the lobby. A `wish` says where the player begins."""
        server, terminal, began = self._server, self._terminal, monotonic()
        lobby, identity = LobbyClient(server.lobby), terminal.identity
        welcome = await lobby.connect(identity, self._permit.sponsor)
        log("arrived", name=lobby.me.name, address=identity.address, key=identity.device or "none")
        coach, warnings = PermittedCoach(server.coach, lobby), [*news, *welcome.warnings]
        player = RemotePlayer(server, terminal, lobby, coach, welcome.settings, self.say, warnings)
        if welcome.namesake:
            facts = {
                "name": welcome.namesake,
                "own": lobby.me.name,
                "ssh": server.address.command(),
            }
            warnings.append(Problem("link.name_taken", facts))
        try:
            if wish and identity.in_browser:
                only_to_link = self._permit.only_to_link
                player.opening = await opening_in_browser(player, wish, only_to_link=only_to_link)
            elif wish:
                player.opening = await opening_for(player, wish)
            playing, idle = interface(player), self._until_idle(player)
            return await first_of(lobby.until_ended(), playing, terminal.until_closed(), idle)
        finally:
            self.say = player.say
            log("left", name=lobby.me.name, seconds=round(monotonic() - began))
            leaving = _leaving.start(_disconnect(lobby))
            if not lobby.me.reconnecting:
                await asyncio.wait([leaving], timeout=_LEAVING_SECONDS)
            self._tell_way_back(leaving.result() if leaving.done() else lobby.me.return_code)

    def _tell_way_back(self, return_code: str | None) -> None:
        if return_code:
            address = self._server.address
            command = (
                address.command("plain", return_code)
                if self._in_lines
                else address.joining(return_code)
            )
            self._terminal.write_line(self.say("session.come_back", command=command))

    async def _until_idle(self, player: RemotePlayer) -> Problem:
        limit, exemption = self._server.limits.idle_seconds, player.exemption
        while (idle := min(self._terminal.idle_seconds, exemption.seconds_since)) < limit:  # noqa: ASYNC110 - once a limit
            await asyncio.sleep(limit - idle)
        return Problem("session.idle", {"seconds": f"{limit:g}"})
