"""The table of rolls."""

from textual.geometry import Region

from ddd_tui.pages.blocks.analysis import GridCell, RollGrid
from ddd_tui.pages.view import Action
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import Face, chip
from ddd_tui.ui.drawing.text import Line, Span, width_of, wrap
from ddd_tui.ui.widgets.painted import Painted

_SIDE = 6
_WIDEST, _HIGHEST = 16, 4
_ONE_LINE = 12  # columns in which a figure and a move fit side by side


class RollGridSheet(Painted[RollGrid]):
    """The first die's numbers run down, and the second's across."""

    def paint(self, canvas: Canvas, state: RollGrid) -> None:
        margin = 3 if self.context.small else 5
        width = min((canvas.width - margin - 1) // _SIDE, _WIDEST)
        words = f"{state.headline} {state.about}"
        room = max(canvas.height - 2 * _SIDE - 1, 1)
        words = words if len(wrap(words, canvas.width - 2)) <= room else state.about
        rows = min(len(wrap(words, canvas.width - 2)), room)
        height = min(max((canvas.height - rows - 1) // _SIDE, 1), _HIGHEST)
        spare = canvas.height - rows - 1 - _SIDE * height
        top = (spare + 1) // 2
        canvas.paragraph(
            Region(1, top - (spare > 2), canvas.width - 2, rows), words, "accent", True
        )
        left, top = (canvas.width - margin - _SIDE * width) // 2 + margin, top + rows + 1
        has_gap = height > 2 or (height > 1 and width >= _ONE_LINE)
        for index, cell in enumerate(state.cells):
            row, column = divmod(index, _SIDE)
            place = Region(left + column * width, top + row * height, width - 1, height - has_gap)
            first, second = (chip(Face.of(die, state.own), margin - 1) for die in cell.dice)
            if not column:
                canvas.line(left - margin, place.y, first)
            if not row:
                canvas.centred(top - 1, *second, within=place)
            _draw_cell(canvas, place, cell, state)
            canvas.target(place, Action("roll", str(index)))


def _draw_cell(canvas: Canvas, place: Region, cell: GridCell, grid: RollGrid) -> None:
    tone = "good" if cell.shade > 0 else "danger"
    canvas.fill(place, f"{tone}.{abs(cell.shade)}" if cell.shade else "panel")
    lead = (Span(" "), *chip(Face.of(cell.lead, grid.own), 3)) if cell.lead else ()
    figure = Span(cell.figure, "text bold")
    before: Line = (figure, Span(" ")) if place.height == 1 else ()
    forms = [
        (*before, Span(cell.detail), *lead),
        (*before, Span(cell.brief), *lead),
        (*before, Span(cell.brief), *lead[1:]),
        (*before, Span(cell.brief)),
    ]
    if not before:
        canvas.centred(place.y, figure, within=place)
    fitting = next(
        (form for form in forms if width_of(form) <= place.width - bool(before)), before[:1]
    )
    canvas.centred(place.y + (not before), *fitting, within=place)
