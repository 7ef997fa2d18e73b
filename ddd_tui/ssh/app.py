"""One connection's app."""

import asyncio
from functools import partial
from typing import Any, cast

from textual.driver import Driver
from textual.widget import Widget

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.protocols import Library
from ddd_tui.ssh import express
from ddd_tui.ssh.driver import SshDriver, window_of
from ddd_tui.ssh.internals import Lodger
from ddd_tui.ssh.session import Session
from ddd_tui.ssh.venue import Venue
from ddd_tui.table.member import Member
from ddd_tui.table.study import StudyTables
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.look.terminal import Terminal
from ddd_tui.ui.online.app import OnlineApp
from ddd_tui.ui.services import Services


class ServedApp(Lodger, OnlineApp):
    def __init__(self, session: Session, member: Member, library: Library, venue: Venue) -> None:
        services = Services(library, member, StudyTables(), venue.coach_for(member))
        driver = cast(type[Driver], partial(SshDriver, session))
        super().__init__(services, Terminal.of(session.environ), member, venue.address, driver)
        self._venue = venue

    @property
    def hurried(self) -> bool:
        return self._venue.load.busy

    def repaint(self, widget: Widget, old: Canvas, new: Canvas, rows: list[int]) -> None:
        self._venue.collector.note_work()
        codes = express.changes(self.screen, widget, old, new, rows) if self.is_running else None
        if codes and self.driver:
            self.driver.write(codes)
        else:
            super().repaint(widget, old, new, rows)

    def made_garbage(self) -> None:
        self._venue.collector.note_garbage()

    async def change_settings(self, **changes: Any) -> None:
        await super().change_settings(**changes)
        if "mouse" in changes:
            cast(SshDriver, self.driver).report_mouse(self.settings.mouse)

    def save_screenshot(self, *args: Any, **kwargs: Any) -> str:
        """Textual would write it on the server."""
        raise ProblemError("refused.not_here")


async def play_on_screen(session: Session, member: Member, library: Library, venue: Venue) -> None:
    app = ServedApp(session, member, library, venue)
    running = asyncio.create_task(app.run_async(size=window_of(session)))
    try:
        await asyncio.wait([running])
    finally:
        app.exit()  # and not cancelled, which would leave its screens running
        await asyncio.wait([running])
        session.say, crash = app.say, app.crash
        app.move_out()
    running.result()
    if crash:
        raise crash
