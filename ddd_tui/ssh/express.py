"""The short way from a repainted widget to the terminal.

Textual's own way is a message from the widget, a timer, and the compositor, which sends whole rows.
That is nothing for one player, and a third of a full server's work. A widget here paints on a
canvas, so the cells that changed can be sent as they are. Textual still lays screens out, and draws
wide letters and whatever is covered or cut off. It uses the same canvases, so the two agree.
"""

from collections.abc import Iterable
from functools import cache

from rich.color import ColorSystem
from textual.errors import NoWidget
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.look.look import Look
from ddd_tui.ui.widgets.painted import Painted

_RESET = "\x1b[0m"


def changes(
    screen: Screen[object], widget: Widget, old: Canvas, new: Canvas, rows: list[int]
) -> str | None:
    """The escape codes that turn one picture into the other, or `None` if it takes Textual."""
    try:
        left, top, *size = screen.find_widget(widget).region
        # Whatever lies over another widget here is as wide as the screen.
        covered = any(screen.get_widget_at(left, top + y)[0] is not widget for y in rows)
    except NoWidget:
        return None
    has_wide_letters = any(canvas.rows[y].has_wide_letters for y in rows for canvas in (old, new))
    if covered or has_wide_letters or size != [new.width, new.height]:
        return None
    codes = []
    for y in rows:
        start, stop = new.rows[y].changed_from(old.rows[y])
        codes.append(_cells(left + start, top + y, new.rows[y].runs(start, stop), new.look))
    return "".join(codes) + _RESET


def whole(placed: Iterable[tuple[Widget, Region]], window: Region) -> str | None:
    """The escape codes for a screen's widgets, given from the back to the front, or `None`."""
    codes = []
    for widget, region in placed:
        if isinstance(widget, Painted) and region:
            canvas = widget.canvas
            fits = window.contains_region(region) and canvas.region.size == region.size
            if not fits or any(row.has_wide_letters for row in canvas.rows):
                return None
            for y, row in enumerate(canvas.rows, start=region.y):
                codes.append(_cells(region.x, y, row.runs(), canvas.look))
    return "".join(codes) + _RESET


def _cells(x: int, y: int, runs: Iterable[tuple[str, str, str]], look: Look) -> str:
    inked = "".join([_ink(look, pen, ground) + text for text, pen, ground in runs])
    return f"\x1b[{y + 1};{x + 1}H{look.characters(inked)}"


@cache
def _ink(look: Look, pen: str, ground: str) -> str:
    painted = look.style(pen, ground).render("|", color_system=ColorSystem.TRUECOLOR)
    return _RESET + painted.partition("|")[0]
