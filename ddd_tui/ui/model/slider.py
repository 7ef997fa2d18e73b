"""A replay's slider."""

from collections.abc import Collection

from ddd_tui.ui.drawing.text import Line, Span

MISTAKE_MARK = "▲"


def slider(cells: int, turns: int, last: int, marked: Collection[int]) -> Line:
    """Each cell's target is a number of turns. The `marked` turns are those with a mistake."""

    def cell_of(turn: int) -> int:
        return turn * (cells - 1) // max(last, 1)

    here, marks = cell_of(turns), {cell_of(turn): turn for turn in marked}

    def span(cell: int) -> Span:
        if cell in marks and cell != here:
            return Span(MISTAKE_MARK, "danger", target=marks[cell])
        pen = "accent" if cell <= here else "dim"
        return Span(
            "●" if cell == here else "─", pen, target=round(cell * last / max(cells - 1, 1))
        )

    return tuple(map(span, range(cells)))
