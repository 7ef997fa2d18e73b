"""Blocks of plain words."""

from textual.geometry import Region

from ddd_tui.pages.blocks.common import Text, Transcript
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import column_of, draw_lines, draw_prose, wrapped
from ddd_tui.ui.drawing.text import wrap
from ddd_tui.ui.widgets.painted import Painted

_WIDEST = 64


class Prose(Painted[Text]):
    """A few sentences in the middle of a screen."""

    def paint(self, canvas: Canvas, state: Text) -> None:
        width = min(canvas.width - 4, _WIDEST)
        top = max(canvas.height - len(wrap(state.text, width)) + 1, 0) // 2
        area = Region((canvas.width - width) // 2, top, width, canvas.height - top)
        draw_prose(canvas, area, state.text, "text", self.page, centre=True)


class TranscriptSheet(Painted[Transcript]):
    def paint(self, canvas: Canvas, state: Transcript) -> None:
        area = column_of(canvas).shrink((1, 0, 0, 0))
        lines = [line for text in state.lines for line in wrapped(text, area.width, indent=1)]
        draw_lines(canvas, area, lines, self.page)
