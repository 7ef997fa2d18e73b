"""A player's own part of the night's screen."""

from textual.geometry import Region

from ddd_tui.bus.night_view import NightStage
from ddd_tui.pages.blocks.club import Night, metal_of
from ddd_tui.text import Translator, night
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.large_text import RIGHT, draw_large
from ddd_tui.ui.drawing.logo import HEIGHT
from ddd_tui.ui.drawing.pages import draw_lines, wrapped
from ddd_tui.ui.drawing.standings import draw_podium
from ddd_tui.ui.drawing.text import Line, Span, span_of, width_of
from ddd_tui.ui.widgets.painted import Painted

_ROOMY = 24  # rows from which the figures are twice as high
_LEAST_PODIUM, _MOST_PODIUM = 7, 17


def clock_title(say: Translator, stage: NightStage) -> str:
    return say("night.begins_in" if stage is NightStage.PLANNED else "night.time_left")


class NightCard(Painted[Night]):
    """The time left and the player's place, or at the end the podium, over a few sentences."""

    KEEPS_PAGE = True

    def paint(self, canvas: Canvas, state: Night) -> None:
        area = canvas.region.shrink((int(not self.context.small), 1, 0, 1))
        words = area.shrink((0, 1, 0, 1)) if not self.context.small else area
        lines = [
            line
            for text, pen, *_ in map(
                span_of, state.brief if self.context.small else state.paragraphs
            )
            for line in (*(wrapped(text, words.width, pen)), ())
            if text
        ][:-1]
        used = 0
        if state.standings and state.standings.night.stage is not NightStage.OVER:
            used = self._paint_figures(canvas, area, state, state.standings.night.stage)
        elif state.standings and any(map(metal_of, state.standings.rows)):
            used = min(max(area.height - len(lines) - 2, _LEAST_PODIUM), _MOST_PODIUM)
            draw_podium(canvas, area._replace(height=used), self.say, state.standings.rows)
        self._paint_words(canvas, words.shrink((used, 0, 0, 0)), [(), *lines])

    def _paint_figures(self, canvas: Canvas, area: Region, state: Night, stage: NightStage) -> int:
        scale = 2 if area.height >= _ROOMY and area.width >= 64 else 1
        margin = int(area.height > 16)
        panel = area._replace(height=1 + HEIGHT * scale + 2 * margin)
        canvas.fill(panel, "felt")
        inside = panel.shrink((margin, 1 + margin, margin, 1 + margin))
        canvas.text(inside.x, inside.y, clock_title(self.say, stage), "chalk")
        figures = inside.shrink((1, 0, 0, 0))
        taken = draw_large(canvas, figures, night.countdown(state.seconds_left), "chalk")
        if state.own and state.own.games:
            title = Span(self.say("night.your_place"), "chalk")
            canvas.line(inside.right - width_of([title]), inside.y, [title])
            room = figures.shrink((0, 0, 0, taken + 2))
            draw_large(canvas, room, f"{state.own.rank}.", "gold", RIGHT)
        return panel.height

    def _paint_words(self, canvas: Canvas, area: Region, lines: list[Line]) -> None:
        if len(lines) > area.height:
            lines = [line for line in lines if line]
        draw_lines(canvas, area, lines, self.page)
