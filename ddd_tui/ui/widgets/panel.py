"""The frame that the widgets round the board share."""

from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span, width_of

ROOMY = 7  # rows that a panel needs for large dice


def draw_panel(canvas: Canvas, title: Span, aside: Span | None = None, left: int = 0) -> Region:
    """A titled panel with a gap above it and to its right. Returns the space under the title."""
    panel = canvas.region.shrink((1, 1, 0, left))
    canvas.fill(panel, "panel")
    inside = panel.shrink((1, 2, 0, 2))
    end = canvas.line(inside.x, panel.y, [title], inside.right)
    if aside and end + width_of([aside]) < inside.right:
        canvas.line(inside.right - width_of([aside]), panel.y, [aside])
    return inside
