"""What is shown in a window that is too small for any screen."""

from textual.geometry import Region, Size

from ddd_tui.ui.drawing.buttons import EASY, draw_button
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span, wrap
from ddd_tui.ui.widgets.painted import Painted

LINE_MODE_KEY = "l"
_WIDEST = 50


class TooSmall(Painted[Size]):
    """Covers the screen, says what size is needed, and offers the line mode."""

    def paint(self, canvas: Canvas, state: Size) -> None:
        sizes = self.say(
            "app.too_small",
            width=canvas.width,
            height=canvas.height,
            columns=state.width,
            rows=state.height,
        )
        sideways = canvas.width >= state.width
        text = f"{sizes} {self.say('app.turn' if sideways else 'app.enlarge')}"
        width = min(canvas.width - 2, _WIDEST)
        high = min(EASY, max(canvas.height // 3, 1))
        rows = min(len(wrap(text, width)) + 1, canvas.height - high)
        area = Region((canvas.width - width) // 2, (canvas.height - rows - high) // 2, width, rows)
        canvas.paragraph(area, text, "accent", centre=True)
        offer = self.say("app.line_mode", key=LINE_MODE_KEY)
        label = Span(offer, "text bold", "select", target=LINE_MODE_KEY)
        draw_button(canvas, Region(area.x, area.bottom, width, high), label)
