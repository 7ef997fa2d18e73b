"""Bars: one that shows progress, and a row of columns with their figures."""

from collections.abc import Sequence

from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span

EIGHTHS = " ▁▂▃▄▅▆▇█"
_PROGRESS_WIDTH = 40


def draw_progress(canvas: Canvas, y: int, label: str, share: float) -> None:
    width = min(_PROGRESS_WIDTH, canvas.width - 2)
    done = round(share * width)
    canvas.centred(y - 2, Span(label, "dim"))
    canvas.centred(y, Span("█" * done, "accent"), Span("─" * (width - done), "dim"))


def draw_columns(
    canvas: Canvas,
    area: Region,
    values: Sequence[float],
    slots: int,
    pen: str,
    top: float,
    floor: float = 0,
) -> None:
    """The area's last row holds the figures. The scale reaches `top` at the least."""
    pitch, rows = max(area.width // slots, 2), area.height - 1
    scale = rows * 8 / (max(top, *values, 1) - floor)
    for index, value in enumerate(values):
        x, eighths = area.x + index * pitch, round((value - floor) * scale)
        for level in range(rows):
            filled = min(max(eighths - 8 * level, 0), 8)
            block = EIGHTHS[filled if canvas.look.unicode else 8 * (filled > 3)]
            canvas.blocks(x, area.y + rows - 1 - level, block * (pitch - 1), pen)
        canvas.text(x, area.bottom - 1, f"{value:.0f}".center(pitch - 1), "text")
