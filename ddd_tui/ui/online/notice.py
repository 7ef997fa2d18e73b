"""A word from the server, which can come on any screen."""

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.widgets.painted import Painted

_SECONDS = 4


class Notice(Painted[str]):
    GROUND = "panel"

    def __init__(self, text: str) -> None:
        super().__init__()
        self.state = text

    def on_mount(self) -> None:
        self.set_timer(_SECONDS, self.remove)

    def paint(self, canvas: Canvas, state: str) -> None:
        canvas.centred(0, Span(state, "danger bold"))
