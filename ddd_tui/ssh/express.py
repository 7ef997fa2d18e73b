"""The short way from a repainted widget to the terminal.

Textual's own way is a message from the widget, a timer, and the compositor, which sends whole rows.
That is nothing for one player, and a third of a full server's work. A widget here paints on a
canvas, so the cells that changed can be sent as they are. Textual still lays screens out, and draws
wide letters and whatever is covered or cut off. It uses the same canvases, so the two agree.
"""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from operator import ne

from rich.color import ColorSystem
from textual.errors import NoWidget
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from ddd_tui.ui.drawing.canvas import Canvas, Row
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
    has_wide_letters = any("" in canvas.rows[y].characters for y in rows for canvas in (old, new))
    if covered or has_wide_letters or size != [new.width, new.height]:
        return None
    return "".join(_row(left, top + y, old.rows[y], new.rows[y], new.look) for y in rows) + _RESET


def whole(placed: Iterable[tuple[Widget, Region]], window: Region) -> str | None:
    """The escape codes for a screen's widgets, given from the back to the front, or `None`."""
    codes = []
    for widget, region in placed:
        if isinstance(widget, Painted) and region:
            canvas = widget.canvas
            fits = window.contains_region(region) and canvas.region.size == region.size
            if not fits or any("" in row.characters for row in canvas.rows):
                return None
            for y, row in enumerate(canvas.rows, start=region.y):
                codes.append(_cells(region.x, y, row, range(region.width), canvas.look))
    return "".join(codes) + _RESET


def _row(left: int, y: int, old: Row, new: Row, look: Look) -> str:
    differences = [
        bytes(map(ne, was, now)) for was, now in zip(old, new, strict=True) if was != now
    ]
    start = min(differs.find(1) for differs in differences)
    stop = max(differs.rfind(1) for differs in differences) + 1
    return _cells(left, y, new, range(start, stop), look)


def _cells(left: int, y: int, row: Row, columns: range, look: Look) -> str:
    (characters, pens, grounds), x = row, columns.start
    codes = [f"\x1b[{y + 1};{left + x + 1}H"]
    for ink, run in groupby(zip(pens[x : columns.stop], grounds[x : columns.stop], strict=True)):
        end = x + len(list(run))
        codes += (_ink(look, ink), look.characters("".join(characters[x:end])))
        x = end
    return "".join(codes)


@cache
def _ink(look: Look, ink: tuple[str, str]) -> str:
    painted = look.style(*ink).render("|", color_system=ColorSystem.TRUECOLOR)
    return _RESET + painted.partition("|")[0]
