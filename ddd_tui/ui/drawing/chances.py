"""Chances of winning as pictures: a bar for one moment, and a chart for a whole game."""

from collections.abc import Sequence
from itertools import accumulate

from textual.geometry import Region

from ddd_tui.engine import Colour, Seating
from ddd_tui.pages.blocks.game import colour_of
from ddd_tui.ui.drawing.bars import EIGHTHS
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.look.look import Look

NOBODY = "faint"
"""The tone of the chance that phantoms or the neutral colour take every place."""


def nobody_marker(look: Look) -> Span:
    """A sample of the chart's band for nobody."""
    return Span("   ", ground=NOBODY) if look.fine else Span("···", "dim")


def chance_bar(seating: Seating, chances: Sequence[float], width: int) -> Line:
    edges = [0, *(round(total * width) for total in accumulate(chances))]
    spans = []
    for seat, chance in enumerate(chances):
        colour, room = colour_of(seating, seat), edges[seat + 1] - edges[seat]
        labels = (f"{colour} {chance:.0%}", f"{colour}{chance * 100:.0f}", colour.value, "")
        label = next(label for label in labels if len(label) <= room)
        spans.append(Span(label.center(room), f"{colour}.pip", colour))
    return (*spans, Span("·" * (width - edges[-1]), "faint"))  # nobody wins


def draw_chart(
    canvas: Canvas, area: Region, seating: Seating, chart: Sequence[Sequence[float]]
) -> None:
    """Each seat's chance is the height of its band, with seat 0 at the bottom."""
    canvas.fill(area, "panel")
    colours = [colour_of(seating, seat) for seat in range(seating.players)]
    labels = []
    for x in range(area.width):
        chances = chart[x * len(chart) // area.width]
        tops = [total * area.height for total in accumulate(chances)]
        for level in range(area.height):
            _draw_cell(canvas, area.x + x, area.bottom - 1 - level, level, tops, colours)
        if (
            x in (1, area.width // 2, area.width - 4) and canvas.look.fine
        ):  # colour alone never carries a meaning
            for colour, top, chance in zip(colours, tops, chances, strict=True):
                if chance * area.height >= 1.5:
                    y = area.bottom - 1 - int(top - chance * area.height / 2)
                    labels.append((area.x + x, y, colour))
    for x, y, colour in labels:
        canvas.line(x, y, markers((colour,)))


def _draw_cell(
    canvas: Canvas, x: int, y: int, level: int, tops: list[float], colours: list[Colour]
) -> None:
    def band(height: float) -> int:
        return sum(top <= height for top in tops)

    tones = [*(f"{colour}.edge" for colour in colours), NOBODY]
    if not canvas.look.fine:
        if (middle := band(level + 0.5)) < len(colours):
            canvas.text(x, y, colours[middle].lower(), f"{colours[middle]}.pip", colours[middle])
        else:
            canvas.text(x, y, "·", "dim")
        return
    lower, upper = band(level + 0.06), band(level + 0.94)
    filled = min(round((tops[lower] - level) * 8), 7) if lower != upper else 0
    canvas.text(x, y, EIGHTHS[filled], tones[lower], tones[upper])
