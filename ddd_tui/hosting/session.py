"""Runs one command for a remote terminal: the few words that stand in place of a shell."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from time import monotonic

from ddd_tui.bus import requests
from ddd_tui.bus.lobby_client import LobbyClient
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.engine.notation import quoted
from ddd_tui.hosting.coach import PermittedCoach
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.line_mode import fitted, play_in_line_mode
from ddd_tui.hosting.remote_player import RemotePlayer
from ddd_tui.hosting.screen.run import play_on_screen
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.runtime.log import log, log_crash
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text import Translator, language_of
from ddd_tui.ui.look.terminal import is_dumb

Interface = Callable[[RemotePlayer], Coroutine[None, None, Problem | None]]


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
    def __init__(self, server: ServerContext, terminal: TerminalSession, command: str) -> None:
        self.say = Translator(language_of(terminal.environ))
        self._server = server
        self._terminal = terminal
        self._command = command
        self._in_lines = command.split()[:1] == ["plain"] or is_dumb(terminal.environ)

    async def obey(self) -> Problem | None:
        address, terminal = self._server.address, self._terminal
        match self._command.split():
            case ["record", game]:
                await self._server.lobby.request(requests.CheckAccess(terminal.identity))
                text = await self._server.lobby.request(requests.FetchRecord(game))
                terminal.write_line(text.removesuffix("\n"))
                return None
            case ["plain", *code] if len(code) <= 1:
                return await self._play(play_in_line_mode, *code)
            case [] | ["join", _] as words if terminal.has_terminal:
                interface = play_in_line_mode if self._in_lines else play_on_screen
                return await self._play(interface, *words[1:])
            case [] | ["join", _] as words:
                board = address.command(*map(quoted, words), terminal=True)
                facts = {"board": board, "plain": address.command("plain")}
                return Problem("session.no_terminal", facts)
        facts = {"ssh": address.command(), "board": address.command(terminal=True)}
        return Problem("session.words", facts)

    async def _play(self, interface: Interface, code: str | None = None) -> Problem | None:
        server, terminal, began = self._server, self._terminal, monotonic()
        lobby, identity = LobbyClient(server.lobby), terminal.identity
        welcome = await lobby.connect(identity)
        log("arrived", name=lobby.me.name, address=identity.address, key=identity.device or "none")
        player = None
        try:
            room = await (lobby.join(code) if code else lobby.rejoin(only_games=self._in_lines))
            coach = PermittedCoach(server.coach, lobby)
            player = RemotePlayer(server, terminal, lobby, welcome, coach, room, self.say)
            return await first_of(
                interface(player), terminal.until_closed(), lobby.until_ended(), self._until_idle()
            )
        finally:
            self.say = player.say if player else self.say
            log("left", name=lobby.me.name, seconds=round(monotonic() - began))
            with suppress(ProblemError):  # the lobby has stopped, and has let the session go
                self._tell_way_back(await lobby.disconnect())

    def _tell_way_back(self, return_code: str | None) -> None:
        if return_code:
            address = self._server.address
            command = (
                address.command("plain", return_code)
                if self._in_lines
                else address.joining(return_code)
            )
            self._terminal.write_line(self.say("session.come_back", command=command))

    async def _until_idle(self) -> Problem:
        limit = self._server.limits.idle_seconds
        while (left := limit - self._terminal.idle_seconds) > 0:  # noqa: ASYNC110 - once a limit
            await asyncio.sleep(left)
        return Problem("session.idle", {"seconds": f"{limit:g}"})
