"""A notice on a screen that has no place of its own for one."""

from textual.geometry import Size

from ddd_tui.pages.view import Notice
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import wrap
from ddd_tui.ui.widgets.painted import Painted

_LEAST_SECONDS = 4
_LETTERS_A_SECOND = 12


class NoticeBar(Painted[Notice]):
    """It lies over the edge of the screen, and removes itself once it can have been read."""

    GROUND = "panel"

    def on_mount(self) -> None:
        self.set_timer(max(len(self._text) / _LETTERS_A_SECOND, _LEAST_SECONDS), self.remove)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(wrap(self._text, width))

    def paint(self, canvas: Canvas, state: Notice) -> None:
        canvas.paragraph(canvas.region, state.text, f"{state.tone} bold", centre=True)

    @property
    def _text(self) -> str:
        return self.state.text if self.state else ""
