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

_RESET = "\x1b[0m"


def changed_cells(
    screen: Screen[object], widget: Widget, old: Canvas, new: Canvas, rows: list[int]
) -> str | None:
    """The codes that turn these rows of `old` into `new`, or `None` if Textual must draw them."""
    try:
        left, top, *size = screen.find_widget(widget).region
        # Apart from a widget's own children, whatever lies over it is as wide as the screen.
        covered = any(screen.get_widget_at(left, top + y)[0] is not widget for y in rows)
    except NoWidget:
        return None
    both = [canvas.rows[y] for y in rows for canvas in (old, new)]
    uneven = any(row.has_wide_letters or row.has_joined_letters for row in both)
    if covered or widget.children or uneven or size != [new.width, new.height]:
        return None
    codes = []
    for y in rows:
        start, stop = new.rows[y].changed_from(old.rows[y])
        runs = new.rows[y].runs(start, stop)
        inked = "".join([_ink(new.look, pen, ground) + text for text, pen, ground in runs])
        codes.append(f"\x1b[{top + y + 1};{left + start + 1}H{new.look.characters(inked)}")
    return "".join(codes) + _RESET


@cache
def _ink(look: Look, pen: str, ground: str) -> str:
    painted = look.style(pen, ground).render("|", color_system=ColorSystem.TRUECOLOR)
    return _RESET + painted.partition("|")[0]
