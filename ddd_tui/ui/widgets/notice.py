"""A warning that can come on any screen."""

from textual.geometry import Size

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import wrap
from ddd_tui.ui.widgets.painted import Painted

_SECONDS = 4


class Notice(Painted[str]):
    """A few words over the edge of the screen, which remove themselves after a few seconds."""

    GROUND = "panel"

    def on_mount(self) -> None:
        self.set_timer(_SECONDS, self.remove)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(wrap(self.state or "", width))

    def paint(self, canvas: Canvas, state: str) -> None:
        canvas.paragraph(canvas.region, state, "danger bold", centre=True)
