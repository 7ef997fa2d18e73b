"""The only places where the app reaches into Textual's private parts. Each has a test."""

from typing import Any

from rich.color import ColorSystem
from textual.app import App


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
