"""A member's name, over what is known of their play."""

from ddd_tui.pages.blocks.club import MemberCard
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.large_text import CENTRE, draw_large
from ddd_tui.ui.drawing.pages import column_of, draw_lines, wrapped
from ddd_tui.ui.widgets.painted import Painted


class MemberSheet(Painted[MemberCard]):
    def paint(self, canvas: Canvas, state: MemberCard) -> None:
        band = canvas.region._replace(height=canvas.height // 3 + 1)
        canvas.fill(band, "felt")
        draw_large(canvas, band.shrink((0, 1, 0, 1)), state.name, "gold", CENTRE)
        area = column_of(canvas).shrink((band.height + 1, 0, 0, 0))
        lines = [line for fact in state.facts for line in wrapped(fact, area.width)]
        if len(lines) > area.height or self.context.small:
            draw_lines(canvas, area, lines, self.page)
            return
        for y, line in zip(area.line_range, lines, strict=False):
            canvas.centred(y, *line)
