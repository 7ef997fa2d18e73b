"""The short way from a repainted widget to the terminal.

Textual's own way is a message from the widget, a timer, and the compositor, which sends whole rows.
That is nothing for one player, and a third of a full server's work. A widget here paints on a
canvas, so the cells that changed can be sent as they are. Textual still draws everything else, and
from the same canvases, so the two ways never disagree.
"""

from functools import cache
from itertools import groupby
from operator import ne

from rich.color import ColorSystem
from textual.errors import NoWidget
from textual.screen import Screen
from textual.widget import Widget

from ddd_tui.ui.drawing.canvas import Canvas, Row
from ddd_tui.ui.look.look import Look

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


def _row(left: int, y: int, old: Row, new: Row, look: Look) -> str:
    differs = bytes(map(ne, zip(*old, strict=True), zip(*new, strict=True)))
    x, stop = differs.find(1), differs.rfind(1) + 1
    codes = [f"\x1b[{y + 1};{left + x + 1}H"]
    for ink, run in groupby(zip(new.pens[x:stop], new.grounds[x:stop], strict=True)):
        end = x + len(list(run))
        codes += (_ink(look, ink), look.characters("".join(new.characters[x:end])))
        x = end
    return "".join(codes)


@cache
def _ink(look: Look, ink: tuple[str, str]) -> str:
    painted = look.style(*ink).render("|", color_system=ColorSystem.TRUECOLOR)
    return _RESET + painted.partition("|")[0]
