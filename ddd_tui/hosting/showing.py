"""Shows a remote player's pages: on their screen, or in lines of text."""

import asyncio
from collections.abc import Awaitable

from ddd_tui.bus.problems import Problem
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.screen.display import RemoteDisplay
from ddd_tui.hosting.screen.driver import window_of
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.pages.navigator import Navigator
from ddd_tui.plain.dialogue import Dialogue
from ddd_tui.plain.lines import wrapped
from ddd_tui.ui import internals
from ddd_tui.ui.app import DerbyApp


async def show_pages(
    server: ServerContext,
    terminal: TerminalSession,
    navigator: Navigator,
    start: Awaitable[object],
) -> Problem | None:
    """Until they quit. `start` opens the first page. Gives the reason if the command fails."""
    if navigator.user.in_lines:
        return await Dialogue(navigator, RemoteLines(terminal)).run(start)
    await start
    if not navigator.ended and await run_app(server, terminal, navigator):
        return await Dialogue(navigator, RemoteLines(terminal)).run()
    return None


async def run_app(server: ServerContext, terminal: TerminalSession, navigator: Navigator) -> bool:
    """True if the player has asked for the line mode.

    If cancelled, it first restores the terminal. A crash is raised.
    """
    app = DerbyApp(navigator, RemoteDisplay(server, terminal))
    internals.leave_streams_alone(app)
    running = asyncio.create_task(app.run_async(size=window_of(terminal, server.limits)))
    try:
        await asyncio.wait([running])
    finally:
        app.exit()  # and not cancelled, which would leave its screens running
        await asyncio.wait([running])
        if navigator.user.parting:
            terminal.write_line(navigator.user.parting)
    running.result()
    if app.crash:
        raise app.crash
    return app.wants_line_mode


def fitted(text: str, terminal: TerminalSession) -> str:
    """Wrapped between words for a terminal, and as it is for a pipe."""
    return wrapped(text, terminal.size[0]) if terminal.has_terminal else text


class RemoteLines:
    """The line mode's `Lines`."""

    def __init__(self, terminal: TerminalSession) -> None:
        self._terminal = terminal

    @property
    def interactive(self) -> bool:
        return self._terminal.has_terminal

    @property
    def early(self) -> bool:
        return self.interactive and self._terminal.line_before_mark

    def mark(self) -> None:
        self._terminal.mark_input()

    def write(self, line: str) -> None:
        self._terminal.write_line(fitted(line, self._terminal))

    async def read(self) -> str | None:
        return await self._terminal.read_line()
