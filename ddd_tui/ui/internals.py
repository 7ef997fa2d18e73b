"""Every use of Textual's private parts, each with its reason and a test.

None is here for speed: without any one of them, something would be wrong.
"""

import asyncio
import sys
from typing import Any

from rich.color import ColorSystem
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS  # tells a key from an unknown sequence
from textual._xterm_parser import XTermParser  # a driver needs it, and there is no public parser
from textual.app import App
from textual.css.query import NoMatches
from textual.driver import Driver

__all__ = [
    "ANSI_SEQUENCES_KEYS",
    "BaseApp",
    "XTermParser",
    "leave_streams_alone",
    "pass_colours_through",
    "report_mouse",
    "write_to_stdout",
]


class BaseApp(App[None]):
    """An app that leaves the event loop as it was, and keeps a crash in `crash` for its caller."""

    crash: Exception | None = None

    async def _process_messages(self, *args: Any, **kwargs: Any) -> None:
        # From Python 3.12, Textual has just made the whole loop's tasks start eagerly. Others on
        # the loop rely on the usual order: asyncssh would never complete another login.
        asyncio.get_running_loop().set_task_factory(None)
        await super()._process_messages(*args, **kwargs)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, and a game's seed may be among them."""
        cause = getattr(error, "error", error)  # a worker's error comes wrapped
        if not self.is_running and isinstance(cause, NoMatches):
            return  # a worker finished just as the closing app removed its widgets
        self.crash = self._exception = self.crash or cause
        self._exception_event.set()
        self._close_messages_no_wait()


def pass_colours_through(app: App[Any]) -> None:
    """Send colours as they were painted, whatever this process's own environment says.

    A `Look` has already suited them to the player's terminal. Styles of different depths are
    different objects, so the escape codes that Rich caches on them can be shared between apps.
    """
    app.console._color_system = ColorSystem.TRUECOLOR
    app._filters.clear()


def leave_streams_alone(app: App[Any]) -> None:
    """Keep an app that shares its process from capturing standard output and error.

    Apps do not end in the order in which they began, so each would restore another's capture.
    The server's log would be lost, and closed apps would be kept alive.
    """
    app._capture_stdout, app._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]


def report_mouse(app: App[Any], on: bool) -> None:
    """Switch a local terminal's mouse reports, which Textual sets only when the app starts.

    With them off, the terminal can select text again.
    """
    driver: Any = app._driver
    if hasattr(driver, "_enable_mouse_support"):
        driver._disable_mouse_support()
        driver._mouse = on
        driver._enable_mouse_support()


def write_to_stdout(driver: Driver) -> None:
    """Textual's POSIX driver draws on standard error, which may be a log file."""
    driver._file = sys.__stdout__  # type: ignore[attr-defined]
