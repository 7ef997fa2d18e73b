"""The top of the main menu."""

from ddd_tui.pages.blocks.common import Logo
from ddd_tui.ui.drawing import logo
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.widgets.painted import Painted


class LogoBanner(Painted[Logo]):
    """The game's name in block letters."""

    def paint(self, canvas: Canvas, state: Logo) -> None:
        if self.context.small:
            self._paint_small(canvas, state.tagline)
            return
        if canvas.height >= 3 * logo.HEIGHT + 4:
            y = canvas.height - 3 * logo.HEIGHT - 4
            logo.draw_words(canvas, y + 1, "DICE DOMINO", "text")
            logo.draw_words(canvas, y + logo.HEIGHT + 2, "DERBY", "accent", double=True)
        else:
            logo.draw_words(canvas, canvas.height - logo.HEIGHT - 2, "DICE DOMINO DERBY", "accent")
        canvas.centred(canvas.height - 1, Span(state.tagline, "dim"))

    def _paint_small(self, canvas: Canvas, tagline: str) -> None:
        """Only the last word fits in block letters."""
        if canvas.height < logo.HEIGHT + 2:
            draw_prose(
                canvas, canvas.region.shrink((0, 1, 0, 1)), tagline, "dim", self.page, centre=True
            )
            return
        y = (canvas.height - logo.HEIGHT - 2) // 2
        canvas.centred(y, Span(" ".join("DICE DOMINO"), "text bold"))
        logo.draw_words(canvas, y + 1, "DERBY", "accent")
        below = canvas.region.shrink((y + 1 + logo.HEIGHT, 1, 0, 1))
        draw_prose(canvas, below, tagline, "dim", self.page, centre=True)
