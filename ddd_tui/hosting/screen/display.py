"""How an app on a server reaches its player's terminal."""

from typing import Any, cast

from textual.app import App
from textual.driver import Driver
from textual.widget import Widget

from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.screen.changed_cells import changed_cells
from ddd_tui.hosting.screen.driver import RemoteDriver
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.ui.app import DerbyApp
from ddd_tui.ui.display import Display
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.look.terminal import Terminal


class RemoteDisplay(Display):
    """Sends a `TerminalSession` only the cells that change."""

    def __init__(self, server: ServerContext, session: TerminalSession) -> None:
        super().__init__(Terminal.of(session.environ), cast(type[Driver], self._build_driver))
        self._server = server
        self._session = session
        self._driver: RemoteDriver | None = None

    def repaint(self, widget: Widget, old: Canvas, new: Canvas, rows: list[int]) -> None:
        driver = self._driver
        if driver and driver.app.is_running and driver.app.screen_stack:
            if codes := changed_cells(driver.app.screen, widget, old, new, rows):
                driver.write(codes)
            else:
                super().repaint(widget, old, new, rows)

    def report_mouse(self, app: App[Any], on: bool) -> None:
        if self._driver:
            self._driver.report_mouse(on)

    def copy(self, app: App[Any], text: str) -> None:
        self._session.copy(text)

    def _build_driver(self, app: DerbyApp, **options: Any) -> RemoteDriver:
        self._driver = RemoteDriver(app, self._session, self._server.limits, **options)
        return self._driver
