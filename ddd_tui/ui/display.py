"""How an app reaches its terminal."""

from typing import Any

from textual.app import App
from textual.driver import Driver
from textual.geometry import Region
from textual.widget import Widget

from ddd_tui.ui import internals
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.look.terminal import Terminal


class Display:
    """The terminal that this process runs in. A server has a subclass for a remote one.

    Without a `driver_class`, Textual chooses its own for the platform.
    """

    def __init__(self, terminal: Terminal, driver_class: type[Driver] | None = None) -> None:
        self.terminal = terminal
        self.driver_class = driver_class

    def repaint(self, widget: Widget, old: Canvas, new: Canvas, rows: list[int]) -> None:
        """Show the rows in which a widget's picture has changed from `old` to `new`."""
        if any(old.rows[y].has_joined_letters for y in rows):
            widget.app.refresh()  # they may have pushed the end of the row out of the widget
        widget.refresh(*(Region(0, y, new.width, 1) for y in rows))

    def report_mouse(self, app: App[Any], on: bool) -> None:
        """Have the terminal report the mouse, or stop, so that it can select text again."""
        internals.report_mouse(app, on)

    def copy(self, app: App[Any], text: str) -> None:
        """Put text on the player's clipboard, if their terminal allows it."""
        app.copy_to_clipboard(text)
