"""A night's standings, a page at a time."""

from ddd_tui.pages.blocks.club import ScoreTable
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_lines
from ddd_tui.ui.drawing.standings import table_lines
from ddd_tui.ui.widgets.painted import Painted


class StandingsTable(Painted[ScoreTable]):
    KEEPS_PAGE = True

    def paint(self, canvas: Canvas, state: ScoreTable) -> None:
        small = self.context.small
        panel = canvas.region.shrink((0, 0, 0, 0) if small else (1, 1, 1, 0))
        canvas.fill(panel, "panel")
        area = panel.shrink((0, int(not small), 0, 1))
        heading, *lines = table_lines(self.say, state.rows, area.width, state.own)
        canvas.line(area.x, area.y, heading)
        area = area.shrink((1, 0, 0, 0))
        if 2 * len(lines) < area.height:
            lines = [each for line in lines for each in ((), line)]
        draw_lines(canvas, area, lines, self.page)
