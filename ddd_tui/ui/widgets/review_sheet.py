"""A review's first page: the chart of chances, and each player's luck and skill."""

from itertools import accumulate
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from ai.findings import Account
from ddd_tui.pages.blocks.game import MISTAKE_MARK, TURNING_MARK, Chart, Working, colour_of
from ddd_tui.pages.view import Action
from ddd_tui.text.summary import columns, points, unclaimed
from ddd_tui.training.figures import shown
from ddd_tui.ui.drawing.bars import draw_progress
from ddd_tui.ui.drawing.buttons import THUMB
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.chances import draw_chart, nobody_marker
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.pages import PageTurn, draw_pager
from ddd_tui.ui.drawing.text import Line, Span, pad
from ddd_tui.ui.widgets.painted import Painted

_AXIS = 5
_UNDER_CHART = 2  # rows: the marks, and the turns' numbers
_LOWEST_CHART = 8  # with its title and those
_TICKS = (5, 10, 20, 50, 100, 1000)
_ACCURACY = 11  # columns


class _TableRow(NamedTuple):
    marker: Line
    name: str
    figures: list[tuple[str, str]]
    accuracy: str = ""


class ReviewSheet(Painted[Chart | Working]):
    """Shows a reviewed game, or a bar of progress while the coach works."""

    def paint(self, canvas: Canvas, state: Chart | Working) -> None:
        if isinstance(state, Working):
            draw_progress(canvas, canvas.height * 2 // 3, state.label, state.share)
            return
        if self.context.small:
            self._paint_small(canvas, state)
            return
        rows, roomy = self._rows(canvas, state), canvas.height >= 22
        width = min(canvas.width - 2, 150)
        area = Region((canvas.width - width) // 2, int(roomy), width, canvas.height - roomy)
        kind = "exact" if state.review.exact else "estimate"
        canvas.line(area.x + _AXIS, area.y, [Span(self.say(f"review.chart_{kind}"), "dim")])
        table = area.bottom - len(rows) - 1 - roomy
        chart = Region(
            area.x + _AXIS,
            area.y + 1,
            area.width - _AXIS,
            table - area.y - 1 - _UNDER_CHART - roomy,
        )
        self._paint_chart(canvas, chart, state)
        table_width = min(area.width, 78)
        left = area.x + (area.width - table_width) // 2
        self._paint_accounts(canvas, Region(left, table, table_width, len(rows) + 1), state, rows)

    def _paint_small(self, canvas: Canvas, sheet: Chart) -> None:
        """Figures stand under each name. Where there is no room, they follow the chart's page."""
        area, rows, page = canvas.region.shrink((0, 1, 0, 1)), self._rows(canvas, sheet), 0
        chart, table = area.split_horizontal(max(area.height - 2 * len(rows) - 1, 0))
        if chart.height < _LOWEST_CHART:
            area, pager = area.split_horizontal(-THUMB)
            each = max((area.height - 1) // 2, 1)
            pages = 1 + ceil(len(rows) / each)
            page = self.page % pages
            draw_pager(canvas, pager, page, pages, PageTurn(-1), PageTurn(1))
            chart = table = area
            rows = rows[(page - 1) * each :][:each] if page else []
        if not page:
            kind = "exact" if sheet.review.exact else "estimate"
            top = canvas.paragraph(chart, self.say(f"review.chart_{kind}"), "dim") - chart.y
            self._paint_chart(canvas, chart.shrink((top, 0, _UNDER_CHART, _AXIS)), sheet)
        if rows:
            self._paint_small_accounts(canvas, table, sheet, rows)

    def _paint_small_accounts(
        self, canvas: Canvas, area: Region, sheet: Chart, rows: list[_TableRow]
    ) -> None:
        canvas.fill(Region(0, area.y, canvas.width, 2 * len(rows) + 1), "panel")
        titles = [self.say(f"review.{key}") for key in columns(sheet.review)]
        widths = [max(len(title), len("100%")) for title in titles]
        spare = canvas.width - 1 - sum(widths)
        for index, (title, end) in enumerate(zip(titles, accumulate(widths), strict=True)):
            right = end + (index + 1) * spare // len(titles) + (spare < len(titles))
            canvas.text(right - len(title), area.y, title, "dim")
            for row, (_, _, figures, _) in enumerate(rows):
                text, pen = figures[index][0].removeprefix("= "), figures[index][1]
                canvas.text(right - len(text), area.y + 2 * row + 2, text, pen)
        for row, (marker, name, _, accuracy) in enumerate(rows):
            tail = Span(f" · {self.say('review.accuracy')} {accuracy}" if accuracy else "", "dim")
            canvas.line(area.x, area.y + 2 * row + 1, [*marker, Span(f" {name}"), tail])

    def _paint_chart(self, canvas: Canvas, area: Region, sheet: Chart) -> None:
        """With its axes, which lie outside the area. A mouse can click on a turn."""
        chart = sheet.review.chart
        draw_chart(canvas, area, sheet.record.seating, chart)
        levels = {(area.height - 1) // 2: 50} if area.height > 2 else {}
        for row, level in (levels | {0: 100, area.height - 1: 0}).items():
            canvas.text(area.x - _AXIS, area.y + row, f"{level:>3}%", "dim")

        def column(turn: int) -> int:
            return area.x + (2 * turn + 1) * area.width // (2 * len(chart))

        canvas.text(area.x, area.bottom, "─" * area.width, "faint")
        canvas.text(area.x - _AXIS, area.bottom + 1, self.say("review.turns"), "dim")
        tick = next((t for t in _TICKS if t * area.width >= 5 * len(chart)), _TICKS[-1])
        for turn in range(tick, len(chart), tick):
            x = min(column(turn) - len(str(turn)) // 2, area.right - len(str(turn)))
            canvas.text(x, area.bottom + 1, str(turn), "dim")
        for mistake in sheet.mistakes:
            canvas.text(column(mistake.turn), area.bottom, MISTAKE_MARK, "danger bold")
        taken = {column(mistake.turn) for mistake in sheet.mistakes}
        for point in sheet.turning_points:
            x = column(point.turn)
            canvas.text(x - (x in taken), area.bottom, TURNING_MARK, "accent bold")
        for x in () if self.context.small else range(area.width):
            canvas.target(
                Region(area.x + x, area.y, 1, area.height + 1),
                Action("seek", str(x * len(chart) // area.width)),
            )

    def _paint_accounts(
        self, canvas: Canvas, area: Region, sheet: Chart, rows: list[_TableRow]
    ) -> None:
        canvas.fill(area, "panel")
        keys = columns(sheet.review)
        names, column = 18, (area.width - 19 - _ACCURACY) // len(keys)
        heading = self.say("review.accuracy").rjust(_ACCURACY)
        canvas.text(area.x + names + len(keys) * column, area.y, heading, "dim")
        for index, key in enumerate(keys):
            title = self.say(f"review.{key}").rjust(column)
            canvas.text(area.x + names + index * column, area.y, title, "dim")
        for y, (marker, name, figures, accuracy) in enumerate(rows, start=area.y + 1):
            cells = [Span(text.rjust(column), pen) for text, pen in figures]
            cells.append(Span(accuracy.rjust(_ACCURACY), "accent bold"))
            canvas.line(area.x + 1, y, [*marker, Span(" " + pad(name, names - 5)), *cells])

    def _rows(self, canvas: Canvas, sheet: Chart) -> list[_TableRow]:
        """One for each player, and one for nobody if colours without a player can win."""
        review, seating = sheet.review, sheet.record.seating
        narrator = sheet.narrator(self.say)
        rows = [
            _TableRow(
                markers((colour_of(seating, seat),)),
                narrator.short_name(seat),
                _figures(account, review.exact),
                "" if (accuracy := review.accuracy(seat)) is None else str(shown(accuracy)),
            )
            for seat, account in enumerate(review.seats)
        ]
        if seating.phantoms or seating.neutral:
            start, end = unclaimed(review)
            blanks = [("", "dim")] * (len(rows[0].figures) - 2)
            figures = [(f"{start}%", "dim"), *blanks, (f"= {end}%", "dim")]
            rows.append(
                _TableRow((nobody_marker(canvas.look),), self.say("review.nobody"), figures)
            )
        return rows


def _figures(account: Account, exact: bool) -> list[tuple[str, str]]:
    start, *changes, end = points(account, exact)
    signed = [
        (f"{n:+}" if n else "0", "good" if n > 0 else "danger" if n else "dim") for n in changes
    ]
    return [(f"{start}%", "text"), *signed, (f"= {end}%", "text bold")]
