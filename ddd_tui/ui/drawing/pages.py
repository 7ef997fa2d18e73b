"""Text and lists that have more lines than room, shown a page at a time."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.ui.drawing.buttons import EASY, THUMB, draw_button
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, wrap

_WIDEST = 60
_ROOMY = 26  # rows from which a list can spare three for its buttons


class PageTurn(NamedTuple):
    """The target that turns a widget's page. The last page is followed by the first."""

    step: int


def draw_prose(
    canvas: Canvas, area: Region, text: str, pen: str, page: int, *, centre: bool = False
) -> None:
    """A paragraph. If it is too long, an arrow says so, and a tap on it shows what follows."""
    if area.height < 1 or len(wrap(text, area.width)) <= area.height:
        canvas.paragraph(area, text, pen, centre)
        return
    lines = wrap(text, area.width - 2)
    first = page % ceil(len(lines) / area.height) * area.height
    for y, line in zip(area.line_range, lines[first:], strict=False):
        canvas.text(area.x, y, line, pen)
    arrow = "▼" if first + area.height < len(lines) else "▲"
    canvas.text(area.right - 1, area.bottom - 1, arrow, "accent bold")
    canvas.target(area, PageTurn(1))


def draw_lines(canvas: Canvas, area: Region, lines: Sequence[Line], page: int) -> None:
    """Lines one under another, above buttons that turn the page if there are too many."""
    if len(lines) > area.height:
        area, pager = area.split_horizontal(-(EASY if area.height >= _ROOMY else THUMB))
        height = max(area.height - 1, 1)
        pages = ceil(len(lines) / height)
        draw_pager(canvas, pager, page % pages, pages, PageTurn(-1), PageTurn(1))
        lines = lines[page % pages * height :][:height]
    for y, line in zip(area.line_range, lines, strict=False):
        canvas.line(area.x, y, line, area.right)


def draw_pager(
    canvas: Canvas, area: Region, page: int, pages: int, back: object, onward: object
) -> None:
    """The page's number, between buttons with these two targets."""
    width = area.width // 3
    for x, arrow, target in ((area.x, "▲", back), (area.right - width, "▼", onward)):
        button = Region(x, area.y, width, area.height)
        draw_button(canvas, button, Span(arrow, "accent bold", target=target))
    number = Span(f"{page + 1}/{pages}", "dim")
    canvas.centred(area.y + (area.height - 1) // 2, number, within=area)


def draw_more(canvas: Canvas, x: int, y: int, arrow: str, target: object) -> None:
    """The arrow at one end of a list that goes on."""
    canvas.text(x, y, arrow, "accent")
    canvas.target(Region(x - 1, y - (arrow == "▼"), 4, 2), target)


def wrapped(text: str, width: int, pen: str = "text", indent: int = 0) -> list[Line]:
    """A paragraph as lines, of which all but the first are indented."""
    lines = enumerate(wrap(text, width - indent))
    return [(Span(" " * indent * bool(row) + line, pen),) for row, line in lines]


def column_of(canvas: Canvas) -> Region:
    """The middle of a canvas, no wider than is easy to read."""
    width = min(canvas.width - 2, _WIDEST)
    return Region((canvas.width - width) // 2, 0, width, canvas.height)
