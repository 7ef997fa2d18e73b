"""Cards and buttons: things to tap, two or three rows high."""

from collections.abc import Sequence
from itertools import accumulate

from rich.cells import cell_len
from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span

THUMB = 2
"""The fewest rows that a thumb can hit."""
EASY = 3
"""The rows that a target gets where there is room."""


def draw_card(canvas: Canvas, region: Region, ground: str, lines: int = 1) -> int:
    """The ground for so many lines of text, with a gap to the next card if there is room.

    Returns the row of the first line.
    """
    if lines > 1 or region.height < THUMB:
        canvas.fill(region._replace(height=min(lines, region.height)), ground)
        return region.y
    y = region.y + (region.height - 1) // 2
    canvas.fill(Region(region.x, y, region.width, 1), ground)
    if canvas.look.fine:
        canvas.text(region.x, y + 1, "▀" * region.width, ground)
        if y > region.y:
            canvas.text(region.x, y - 1, "▄" * region.width, ground)
    return y


def draw_button(canvas: Canvas, region: Region, label: Span, note: str = "") -> None:
    """The label's ground and target are the button's. One of two rows has the `note` under it."""
    noted = bool(note) and region.height == THUMB
    y = draw_card(canvas, region, label.ground or "panel", 1 + noted)
    if not canvas.look.fine and cell_len(label.text) + 2 <= region.width:  # no ground shows
        canvas.text(region.x, y, f"[{' ' * (region.width - 2)}]", "dim")
    canvas.centred(y, Span(label.text, label.pen), within=region)
    if noted:
        canvas.centred(y + 1, Span(note, "dim"), within=region)
    if label.target is not None:
        canvas.target(region, label.target)


def draw_buttons(
    canvas: Canvas, area: Region, labels: Sequence[Span], notes: Sequence[str] = ()
) -> None:
    """A row of buttons that fills the area. They are equally wide, unless a label needs more."""
    widths = [cell_len(label.text) + 1 for label in labels]  # each with the gap after it
    for _ in range(area.width + 1 - sum(widths) if labels else 0):
        cramped = [i for i, label in enumerate(labels) if widths[i] < cell_len(label.text) + 3]
        widths[min(cramped or range(len(widths)), key=widths.__getitem__)] += 1
    for index, (label, end) in enumerate(zip(labels, accumulate(widths), strict=True)):
        region = Region(area.x + end - widths[index], area.y, widths[index] - 1, area.height)
        draw_button(canvas, region, label, notes[index] if notes else "")


def buttons_fit(labels: Sequence[str], width: int) -> bool:
    return sum(cell_len(label) + 2 for label in labels) <= width + 1
