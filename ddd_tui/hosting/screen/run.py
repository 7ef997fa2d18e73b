"""Runs one remote player's app."""

import asyncio

from ddd_tui.hosting.remote_player import RemotePlayer
from ddd_tui.hosting.screen.display import RemoteDisplay
from ddd_tui.hosting.screen.driver import window_of
from ddd_tui.ui import internals
from ddd_tui.ui.app import DerbyApp
from ddd_tui.ui.services import Online, Services


async def play_on_screen(player: RemotePlayer) -> bool:
    """Until the player quits, or asks for the line mode: then it returns True.

    If cancelled, it first restores the terminal. A crash is raised.
    """
    server, lobby = player.server, player.lobby
    online = Online(lobby, server.address, player.exemption)
    services = Services(lobby, server.study, player.coach, online)
    display = RemoteDisplay(server, player.terminal)
    app = DerbyApp(services, player.settings, display, player.opening, player.warnings)
    internals.leave_streams_alone(app)
    running = asyncio.create_task(app.run_async(size=window_of(player.terminal, server.limits)))
    try:
        await asyncio.wait([running])
    finally:
        app.exit()  # and not cancelled, which would leave its screens running
        await asyncio.wait([running])
        player.say, player.settings, player.warnings = app.context.say, app.context.settings, []
        if parting := app.context.parting():
            player.terminal.write_line(parting)
    running.result()
    if app.crash:
        raise app.crash
    return app.wants_line_mode
