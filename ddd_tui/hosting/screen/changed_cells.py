"""Turns a change in a widget's picture into the few escape codes that show it.

Textual's own way is a message from the widget, a timer, and the compositor, which sends whole rows.
That is nothing for one player, and a third of a full server's work. A widget here paints on a
canvas, so the cells that changed can be sent as they are. Textual still lays screens out, and draws
wide or joined letters and whatever is covered or cut off. Both draw from the same canvases.
"""

from functools import cache

from rich.color import ColorSystem
from textual.errors import NoWidget
from textual.screen import Screen
from textual.widget import Widget

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.look.look import Look

_OVER_THE_PAGE = "notice"  # the layer in `app.tcss`, whose widgets are as wide as the screen
_RESET = "\x1b[0m"


def changed_cells(
    screen: Screen[object], widget: Widget, old: Canvas, new: Canvas, rows: list[int]
) -> str | None:
    """The codes that turn these rows of `old` into `new`, or `None` if Textual must draw them."""
    try:
        left, top, *size = screen.find_widget(widget).region
        covers = [each.region for each in _overlays(screen) if each is not widget]
    except NoWidget:
        return None
    covered = any(top + y in cover.line_range for cover in covers for y in rows)
    even = all(canvas.rows[y].is_even for y in rows for canvas in (old, new))
    if (
        covered
        or widget.children
        or not widget.visible
        or not even
        or size != [new.width, new.height]
    ):
        return None
    codes = []
    for y in rows:
        start, stop = new.rows[y].changed_from(old.rows[y])
        runs = new.rows[y].runs(start, stop)
        inked = "".join([_ink(new.look, pen, ground) + text for text, pen, ground in runs])
        codes.append(f"\x1b[{top + y + 1};{left + start + 1}H{new.look.characters(inked)}")
    return "".join(codes) + _RESET


def _overlays(screen: Screen[object]) -> list[Widget]:
    return [
        each
        for each in screen.children
        if each.styles.layer == _OVER_THE_PAGE and each.display and each.visible
    ]


@cache
def _ink(look: Look, pen: str, ground: str) -> str:
    painted = look.style(pen, ground).render("|", color_system=ColorSystem.TRUECOLOR)
    return _RESET + painted.partition("|")[0]
