"""Decoration for the menus: dice on a strip of the board."""

from rich.cells import cell_len
from textual.geometry import Region, Size

from ddd_tui.pages.blocks.common import Lineup
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.course import draw_flag
from ddd_tui.ui.drawing.dice import HUGE, LARGE, SMALL, Face, draw_die
from ddd_tui.ui.drawing.text import Span, fit
from ddd_tui.ui.widgets.painted import Painted

_SLIM = Size(5, 3)
_WIDE_ENOUGH = 56  # for six large dice and the flag


class DiceBanner(Painted[Lineup]):
    """Shows each team's dice side by side, with its name under them."""

    DEFAULT_CLASSES = "-strip"

    def paint(self, canvas: Canvas, state: Lineup) -> None:
        small, teams = self.context.small, state.teams
        if small and any(cell_len(team.name) >= (canvas.width - 6) // len(teams) for team in teams):
            teams = tuple(team._replace(name="") for team in teams)  # the screen lists them too
        named = any(team.name for team in teams)
        felt = canvas.region.shrink((int(canvas.height > 5 + named), 0, 0, 0))
        room = felt.height - 1 - named
        size = HUGE if room > HUGE.height else LARGE if room >= LARGE.height else SMALL
        if small and size is not SMALL:
            size = LARGE if canvas.width >= _WIDE_ENOUGH else _SLIM
        self._paint_felt(canvas, felt, size)
        course = felt.shrink((0, size.width, 0, int(small)))
        y = felt.y + max((felt.height - size.height - named) // 2, int(size is SMALL))
        for index, team in enumerate(teams):
            slot = Region(index * course.width // len(teams), 0, course.width // len(teams), 1)
            x = slot.x + (slot.width - len(team.dice) * size.width) // 2
            for place, die in enumerate(team.dice):
                joined = place < len(team.dice) - 1
                draw_die(canvas, x + place * size.width, y, size, Face.of(die), joined)
            below = min(y + size.height + (size is not SMALL), felt.bottom - 1)
            canvas.centred(below, Span(fit(team.name, slot.width - 1), "chalk"), within=slot)

    def _paint_felt(self, canvas: Canvas, felt: Region, die: Size) -> None:
        stripes, width = 6, felt.width - die.width
        for stripe in range(stripes):
            left, right = stripe * width // stripes, (stripe + 1) * width // stripes
            ground = "felt" if stripe % 2 else "stripe"
            canvas.fill(Region(left, felt.y, right - left, felt.height), ground)
        draw_flag(canvas, Region(width, felt.y, die.width, felt.height))
