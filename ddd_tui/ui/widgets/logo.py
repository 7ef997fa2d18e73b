"""The top of the main menu."""

from ddd_tui.ui.drawing import logo
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.widgets.painted import Painted


class Logo(Painted[str]):
    """The game's name in block letters. Its state is the line under it."""

    def paint(self, canvas: Canvas, state: str) -> None:
        if canvas.height >= 3 * logo.HEIGHT + 4:
            y = canvas.height - 3 * logo.HEIGHT - 4
            logo.draw_words(canvas, y + 1, "DICE DOMINO", "text")
            logo.draw_words(canvas, y + logo.HEIGHT + 2, "DERBY", "accent", double=True)
        else:
            logo.draw_words(canvas, canvas.height - logo.HEIGHT - 2, "DICE DOMINO DERBY", "accent")
        canvas.centred(canvas.height - 1, Span(state, "dim"))
