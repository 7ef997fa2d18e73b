"""The only places where the app reaches into Textual's private parts. Each has a test."""

from typing import Any

from rich.color import ColorSystem
from textual.app import App


class Discreet(App[None]):
    """Keeps a crash for its caller. Textual would print every local variable, seeds among them."""

    crash: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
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
