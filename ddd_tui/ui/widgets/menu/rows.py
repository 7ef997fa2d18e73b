"""A menu in a window of full width: a row for each item."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_more, draw_prose
from ddd_tui.ui.drawing.text import Line, Span, fit, pad, width_of
from ddd_tui.ui.widgets.menu.entries import FIELD, Arrow, Entry, Listing, Peek

_VALUE_WIDTH = 20
_ABOUT_WIDTH = 76
_TALLEST = 30  # lists are centred as if this tall, so that none jumps when it grows


class RowStyle(NamedTuple):
    """What all the rows of one menu have in common."""

    width: int
    longest_text: int


def draw_rows(canvas: Canvas, listing: Listing, style: RowStyle, about_page: int) -> None:
    items, cursor, problem = listing
    below = 4 if problem else 3
    room = max(canvas.height - below, 1)
    pitch = 2 if len(items) * 2 + 1 <= room else 1
    shown = min(len(items), room)
    padding = int(shown * pitch - pitch + 3 <= room)
    height = (shown - 1) * pitch + 1 + 2 * padding
    width = min(style.width, canvas.width - 2)
    panel = Region(
        (canvas.width - width) // 2,
        min(room - height, max((canvas.height - _TALLEST) // 2, 1)),
        width,
        height,
    )
    canvas.fill(panel, "panel")
    first = cursor // max(shown, 1) * shown  # a page at a time, so rows stay under the mouse
    for row in range(first, min(first + shown, len(items))):
        place = Region(panel.x, panel.y + padding + (row - first) * pitch, width, pitch)
        draw_row(canvas, place, listing, row, style)
    if first:
        draw_more(canvas, panel.right + 1, panel.y, "▲", Peek(first - 1))
    if first + shown < len(items):
        draw_more(canvas, panel.right + 1, panel.bottom - 1, "▼", Peek(first + shown))
    top = panel.bottom + (not problem or canvas.height - panel.bottom > below)
    about = Region((canvas.width - _ABOUT_WIDTH) // 2, top, _ABOUT_WIDTH, canvas.height - top)
    draw_prose(canvas, about, *listing.footnote, about_page, centre=True)


def draw_row(canvas: Canvas, place: Region, listing: Listing, row: int, style: RowStyle) -> None:
    """The item stands in the first line of its place, all of which can be clicked."""
    item, here, line = listing.items[row], row == listing.cursor, place._replace(height=1)
    canvas.target(place, row)
    if here:
        canvas.fill(line, "select")
        canvas.text(line.x + 1, line.y, "▶", "accent bold")
    tail = _tail(item, here, style.longest_text)
    edge = line.right - 2 - width_of(tail)
    canvas.line(edge, line.y, tail)
    if item.value is not None:
        canvas.target(Region(edge - 1, place.y, 5, place.height), Arrow(row, -1))
        canvas.target(Region(line.right - 6, place.y, 5, place.height), Arrow(row, 1))
    if here and item.text is not None:
        canvas.target(Region(edge + 1, line.y, width_of(tail) - 1, 1), FIELD)
    edge -= width_of(item.badge) + 1
    canvas.line(edge, line.y, item.badge)
    canvas.line(line.x + 3, line.y, [Span(item.label, item.pen(here))], edge - 1)


def row_width(entry: Entry, longest_text: int) -> int:
    """The least in which nothing of it is cut."""
    return cell_len(entry.label) + width_of((*entry.badge, *_tail(entry, False, longest_text))) + 7


def _tail(item: Entry, here: bool, longest_text: int) -> Line:
    arrows = "accent" if here else "faint"
    if item.value is not None:
        value = Span(fit(item.value, _VALUE_WIDTH).center(_VALUE_WIDTH))
        return (Span(" ◀ ", arrows), value, Span(" ▶ ", arrows))
    if item.text is not None:
        return (Span(pad(f" {item.text}", max(_VALUE_WIDTH, longest_text) + 6), "text", "page"),)
    return (Span(">" if item.item.items else item.shortcut, "accent" if here else "dim"),)
