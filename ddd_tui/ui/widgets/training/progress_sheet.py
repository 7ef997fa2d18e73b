"""A player's progress: a panel each for duels, larger games, training and wins."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.pages.blocks.training import ProgressReport, rating_floor
from ddd_tui.text import progress as words
from ddd_tui.training.figures import GameSize
from ddd_tui.ui.drawing.bars import draw_columns
from ddd_tui.ui.drawing.buttons import THUMB
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import PageTurn, draw_pager, wrapped
from ddd_tui.ui.drawing.text import Line, Span, spread
from ddd_tui.ui.widgets.painted import Painted

_WIDEST = 112
_WINS_A_PANEL = 6
_COLUMN = 4  # cells for one game in a chart: up to three figures, and a gap
_RATING_COLUMN = 5


class _Panel(NamedTuple):
    title: str
    lines: Sequence[Line]
    chart: Sequence[float] = ()
    chart_rows: int = 0
    of_ratings: bool = False

    @property
    def height(self) -> int:
        return 1 + len(self.lines) + self.chart_rows


class ProgressSheet(Painted[ProgressReport]):
    """Panels two abreast, or on a small screen one under another. None is split between pages."""

    def paint(self, canvas: Canvas, state: ProgressReport) -> None:
        abreast, width = 1 if self.context.small else 2, min(canvas.width - 2, _WIDEST)
        area = Region((canvas.width - width) // 2, 0, width, canvas.height)
        if status := words.survey_status(self.say, state.survey):
            top = canvas.paragraph(
                area, status, "danger" if state.survey.problem else "accent", True
            )
        else:
            top = 1
        area = area.shrink((top, 0, 0, 0))
        pitch = (width + 2) // abreast
        chart_rows = canvas.height // 5 if self.context.small else canvas.height // 2 - 6
        panels = self._panels(state, pitch - 4, min(max(chart_rows, 5), 14))
        rows = [panels[first : first + abreast] for first in range(0, len(panels), abreast)]
        pages = _paged(rows, area.height)
        if len(pages) > 1:
            area, pager = area.split_horizontal(-THUMB)
            pages = _paged(rows, area.height - 1)
            draw_pager(canvas, pager, self.page % len(pages), len(pages), PageTurn(-1), PageTurn(1))
        spare = area.height - sum(_height(row) + 1 for row in rows)
        y = area.y + max(spare, 0) // 2
        for row in pages[self.page % len(pages)]:
            for column, panel in enumerate(row):
                _draw(canvas, Region(area.x + column * pitch, y, pitch - 2, _height(row)), panel)
            y += _height(row) + 1

    def _panels(self, report: ProgressReport, width: int, chart_rows: int) -> list[_Panel]:
        say, state = self.say, report.survey

        def lines_of(*texts: str, pen: str = "text") -> list[Line]:
            return [line for text in texts for line in wrapped(text, width, pen)]

        def form(size: GameSize) -> _Panel:
            title = say(f"progress.size_{size}").upper()
            if not (told := [*words.form_lines(say, state.progress, size)]):
                return _Panel(title, lines_of(say("record.no_games"), pen="dim"))
            lines = lines_of(told[0], pen="accent bold") + lines_of(told[1], pen="dim")
            chart = report.charts[size][-max(width // _COLUMN, 1) :]
            return _Panel(title, lines + lines_of(*told[2:]), chart, chart_rows)

        wins = [
            line
            for who, score in words.win_rows(say, state.wins)
            for line in spread((Span(who),), (Span(score),), width)
        ] or lines_of(say("past.none"), pen="dim")
        parts = [wins[at : at + _WINS_A_PANEL] for at in range(0, len(wins), _WINS_A_PANEL)]
        if state.wins.helped:
            parts[-1] += lines_of(say("record.helped", count=state.wins.helped), pen="dim")
        training = lines_of(*words.training_lines(say, state.progress))
        rated = [*words.practice_lines(say, state.progress)]
        rating = lines_of(*rated[:1], pen="accent bold") + lines_of(*rated[1:])
        days = report.ratings[-max(width // _RATING_COLUMN, 1) :]
        practice = _Panel(say("menu.practice").upper(), rating, days, chart_rows * bool(days), True)
        return [
            *map(form, GameSize),
            *[practice] * bool(rated),
            _Panel(say("progress.training").upper(), training),
            *(_Panel(say("record.wins"), part) for part in parts),
        ]


def _height(row: list[_Panel]) -> int:
    return max(panel.height for panel in row)


def _paged(rows: list[list[_Panel]], height: int) -> list[list[list[_Panel]]]:
    pages: list[list[list[_Panel]]] = []
    room = 0
    for row in rows:
        if _height(row) > room:
            pages.append([])
            room = height
        pages[-1].append(row)
        room -= _height(row) + 1
    return pages


def _draw(canvas: Canvas, place: Region, panel: _Panel) -> None:
    canvas.fill(place, "panel")
    inside = place.shrink((0, 1, 0, 1))
    for y, line in enumerate([(Span(panel.title, "dim bold"),), *panel.lines], start=inside.y):
        canvas.line(inside.x, y, line, inside.right)
    if panel.chart:
        chart = inside._replace(y=inside.bottom - panel.chart_rows, height=panel.chart_rows)
        slots = max(chart.width // (_RATING_COLUMN if panel.of_ratings else _COLUMN), 1)
        floor = rating_floor(panel.chart) * panel.of_ratings
        draw_columns(canvas, chart, panel.chart, slots, "good", top=100, floor=floor)
