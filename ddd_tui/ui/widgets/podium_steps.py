"""The three places on their steps. One colour may stand on two of them, or on all three."""

from textual.geometry import Region

from ddd_tui.pages.blocks.common import METALS
from ddd_tui.pages.blocks.game import Moment, podium_steps
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import HUGE, LARGE, SMALL, Face, draw_die
from ddd_tui.ui.drawing.text import Span

LOWEST_STEPS = 6
"""The rows that the steps need, with chips for dice."""
MEDIUM_STEPS = 10
"""The same with large dice."""
_ROOMY = 16  # and with huge ones
_COLUMNS = (0, -1, 1)  # the winner in the middle, second place on the left


def draw_steps(canvas: Canvas, area: Region, say: Translator, scene: Moment) -> None:
    """They stand on the area's last row, and are as large as it allows."""
    narrator, seating = scene.narrator(say), scene.view.position.seating
    size = HUGE if area.height >= _ROOMY else LARGE if area.height >= MEDIUM_STEPS else SMALL
    width = min((area.width - 2) // 3, 24 if size is HUGE else 18)
    margin = int(size is not SMALL)
    floor = area.bottom - margin
    canvas.fill(Region(area.x, floor, area.width, margin), "stripe")
    rise = max((area.height - size.height - 6) // 4, 1)
    for place, (colour, number, is_out) in enumerate(podium_steps(scene.view)):
        height = 2 + margin + (1 if is_out else 3 - place) * rise
        x = area.x + (area.width - width) // 2 + _COLUMNS[place] * (width + 1)
        step = Region(x, floor - height, width, height)
        canvas.fill(step, "panel" if is_out else METALS[place])
        label = say("past.forfeited" if is_out else f"place.{place + 1}")
        pen = "dim" if is_out else "on_metal"
        canvas.centred(step.y + margin, Span(label, f"{pen} bold"), within=step)
        name = narrator.short_name(seating.seat_of(colour))
        canvas.paragraph(step.shrink((margin + 1, 0, 0, 0)), name, pen, centre=True)
        face = Face(colour, number, own=colour in scene.own)
        draw_die(canvas, x + (width - size.width) // 2, step.y - size.height, size, face)
