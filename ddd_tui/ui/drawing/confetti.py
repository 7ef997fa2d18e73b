"""Confetti. The same frame always looks the same."""

import random

from textual.geometry import Region

from ddd_tui.engine import Colour
from ddd_tui.ui.drawing.canvas import Canvas

_SHAPES = "◆▪●·"
_CELLS_A_PIECE = 36


def draw_confetti(canvas: Canvas, region: Region, frame: int) -> None:
    scatter = random.Random(0)
    for _ in range(region.area // _CELLS_A_PIECE):
        x, y = scatter.randrange(region.width), scatter.randrange(region.height)
        fallen = int(frame * scatter.uniform(0.3, 0.8))
        shape, colour = scatter.choice(_SHAPES), scatter.choice(tuple(Colour))
        x, y = region.x + x, region.y + (y + fallen) % region.height
        if canvas.is_blank(Region(x - 1, y, 3, 1)):  # neither on a word nor between two
            canvas.text(x, y, shape, colour)
