"""A warning that can come on any screen."""

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.widgets.painted import Painted

_SECONDS = 4


class Notice(Painted[str]):
    """One line over the key hints, which removes itself after a few seconds."""

    GROUND = "panel"

    def on_mount(self) -> None:
        self.set_timer(_SECONDS, self.remove)

    def paint(self, canvas: Canvas, state: str) -> None:
        canvas.centred(0, Span(state, "danger bold"))
