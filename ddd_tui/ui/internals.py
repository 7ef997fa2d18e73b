"""The only places where the app reaches into Textual's private parts. Each has a test."""

import asyncio
from typing import Any

from rich.color import ColorSystem
from textual.app import App
from textual.css.query import NoMatches


class BaseApp(App[None]):
    """Leaves the event loop as it was, and keeps a crash for its caller."""

    crash: Exception | None = None

    async def _process_messages(self, *args: Any, **kwargs: Any) -> None:
        # From Python 3.12, Textual has just made the whole loop's tasks start eagerly. Others on
        # the loop rely on the usual order: asyncssh would never complete another login.
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*args, **kwargs)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, and a game's seed may be among them."""
        if not self.is_running and isinstance(getattr(error, "error", None), NoMatches):
            return  # a worker finished just as the closing app removed its widgets
        self.crash = self._exception = self.crash or error
        self._exception_event.set()
        self._close_messages_no_wait()


def pass_colours_through(app: App[Any]) -> None:
    """Send colours as they were painted, whatever this process's own environment says.

    A `Look` has already suited them to the player's terminal. Styles of different depths are
    different objects, so the escape codes that Rich caches on them can be shared between apps.
    """
    app.console._color_system = ColorSystem.TRUECOLOR
    app._filters.clear()


def report_mouse(app: App[Any], on: bool) -> None:
    """Switch the terminal's mouse reports, so that with them off it can select text again."""
    driver: Any = app._driver
    if hasattr(driver, "_enable_mouse_support"):
        driver._disable_mouse_support()
        driver._mouse = on
        driver._enable_mouse_support()
