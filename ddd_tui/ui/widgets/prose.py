"""A few sentences in the middle of a screen."""

from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import wrap
from ddd_tui.ui.widgets.painted import Painted

_WIDEST = 64


class Prose(Painted[str]):
    def paint(self, canvas: Canvas, state: str) -> None:
        width = min(canvas.width - 4, _WIDEST)
        top = max(canvas.height - len(wrap(state, width)) + 1, 0) // 2
        area = Region((canvas.width - width) // 2, top, width, canvas.height - top)
        draw_prose(canvas, area, state, "text", self.page, centre=True)
