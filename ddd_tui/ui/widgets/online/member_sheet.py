"""A member's name, over what is known of their play."""

from ddd_tui.pages.blocks.club import MemberCard
from ddd_tui.pages.blocks.training import rating_floor
from ddd_tui.ui.drawing.bars import draw_columns
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.large_text import CENTRE, draw_large
from ddd_tui.ui.drawing.pages import column_of, draw_lines, wrapped
from ddd_tui.ui.widgets.painted import Painted

_CHART_WIDTH, _COLUMN = 35, 5


class MemberSheet(Painted[MemberCard]):
    def paint(self, canvas: Canvas, state: MemberCard) -> None:
        band = canvas.region._replace(height=canvas.height // 3 + 1)
        canvas.fill(band, "felt")
        draw_large(canvas, band.shrink((0, 1, 0, 1)), state.name, "gold", CENTRE)
        area = column_of(canvas).shrink((band.height + 1, 0, 0, 0))
        if state.ratings and not self.context.small:
            area, chart = area.grow((0, 7, 0, 7)).split_vertical(-_CHART_WIDTH)
            area = area.shrink((0, 2, 0, 0))
            ratings = state.ratings[-(_CHART_WIDTH // _COLUMN) :]
            canvas.text(chart.x, chart.y - 1, self.say("member_page.by_game"), "dim")
            draw_columns(
                canvas,
                chart.shrink((0, 0, 1, 0)),
                ratings,
                _CHART_WIDTH // _COLUMN,
                "good",
                0,
                rating_floor(ratings),
            )
        elif state.ratings:
            figures = " ".join(map(str, state.ratings[-5:]))
            state = state._replace(
                facts=(*state.facts, self.say("member_page.ratings", figures=figures))
            )
        lines = [line for fact in state.facts for line in wrapped(fact, area.width)]
        if len(lines) > area.height or self.context.small or state.ratings:
            draw_lines(canvas, area, lines, self.page)
            return
        for y, line in zip(area.line_range, lines, strict=False):
            canvas.centred(y, *line)
