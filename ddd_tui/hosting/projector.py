"""`ssh HOST standings` and `/standings`. Whoever only looks is not among those who are on."""

from ddd_tui.bus.problems import Problem
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.config.settings import Settings
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.line_mode import fitted
from ddd_tui.hosting.remote_player import RemotePlayer
from ddd_tui.hosting.screen.run import play_on_screen
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text import Translator
from ddd_tui.text.night import standings_lines
from ddd_tui.ui.services import NightOpening


async def show_standings(
    server: ServerContext, terminal: TerminalSession, say: Translator, *, in_lines: bool
) -> Problem | None:
    """On the screen for as long as the connection lasts, or else once."""
    lobby, opening = LobbyClient(server.lobby), NightOpening.PROJECTOR
    onlooker = RemotePlayer(server, terminal, lobby, server.coach, Settings(), say, [], opening)

    async def show() -> Problem | None:
        if in_lines or await play_on_screen(onlooker):
            for line in standings_lines(say, await lobby.club.standings()):
                terminal.write_line(fitted(line, terminal))
        return None

    return await first_of(show(), terminal.until_closed())
