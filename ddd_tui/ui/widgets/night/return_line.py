"""A guest's way back to the night, on a row of its own so that it can be copied whole."""

from ddd_tui.pages.blocks.club import WayBack
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span, width_of
from ddd_tui.ui.widgets.painted import Painted


class ReturnLine(Painted[WayBack]):
    def paint(self, canvas: Canvas, state: WayBack) -> None:
        whole = Span(self.say("table.return", command=state.command), "dim")
        canvas.centred(
            0, whole if width_of([whole]) <= canvas.width else Span(state.command, "dim")
        )
