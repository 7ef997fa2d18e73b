"""A review's first page: the chart of chances, and each player's luck and skill."""

from itertools import accumulate, count
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from ai.findings import Account, Review
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.summary import points, unclaimed
from ddd_tui.ui.drawing.bars import draw_progress
from ddd_tui.ui.drawing.buttons import THUMB
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.chances import colour_of, draw_chart, nobody_marker
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.pages import PageTurn, draw_pager
from ddd_tui.ui.drawing.text import Line, Span, pad, width_of
from ddd_tui.ui.widgets.painted import Painted

_COLUMNS = ("start", "luck", "skill", "others", "unsure", "end")
_AXIS = 5
_LOWEST_CHART = 7  # with its title and its axis


class ReviewedGame(NamedTuple):
    """A game's review, and who names its players."""

    narrator: Narrator
    review: Review
    marks: tuple[int, ...]
    """The turns of the costliest decisions."""


class _TableRow(NamedTuple):
    marker: Line
    name: str
    figures: list[tuple[str, str]]


class ReviewSheet(Painted[ReviewedGame | float]):
    """Shows a reviewed game, or a bar of progress while its state is a share from 0 to 1."""

    def paint(self, canvas: Canvas, state: ReviewedGame | float) -> None:
        if not isinstance(state, ReviewedGame):
            draw_progress(canvas, canvas.height * 2 // 3, self.say("review.working"), state)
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
        chart = Region(area.x + _AXIS, area.y + 1, area.width - _AXIS, table - area.y - 2 - roomy)
        self._paint_chart(canvas, chart, state)
        table_width = min(area.width, 76)
        left = area.x + (area.width - table_width) // 2
        self._paint_accounts(canvas, Region(left, table, table_width, len(rows) + 1), state, rows)

    def _paint_small(self, canvas: Canvas, sheet: ReviewedGame) -> None:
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
            self._paint_chart(canvas, chart.shrink((top, 0, 1, _AXIS)), sheet)
        if rows:
            self._paint_small_accounts(canvas, table, sheet, rows)

    def _paint_small_accounts(
        self, canvas: Canvas, area: Region, sheet: ReviewedGame, rows: list[_TableRow]
    ) -> None:
        canvas.fill(Region(0, area.y, canvas.width, 2 * len(rows) + 1), "panel")
        titles = [self.say(f"review.{key}") for key in _columns(sheet.review)]
        widths = [max(len(title), len("100%")) for title in titles]
        spare = canvas.width - 1 - sum(widths)
        for index, (title, end) in enumerate(zip(titles, accumulate(widths), strict=True)):
            right = end + (index + 1) * spare // len(titles) + (spare < len(titles))
            canvas.text(right - len(title), area.y, title, "dim")
            for row, (_, _, figures) in enumerate(rows):
                text, pen = figures[index][0].removeprefix("= "), figures[index][1]
                canvas.text(right - len(text), area.y + 2 * row + 2, text, pen)
        for row, (marker, name, _) in enumerate(rows):
            canvas.line(area.x, area.y + 2 * row + 1, [*marker, Span(f" {name}")])

    def _paint_chart(self, canvas: Canvas, area: Region, sheet: ReviewedGame) -> None:
        chart = sheet.review.chart
        draw_chart(canvas, area, sheet.narrator.view.position.seating, chart)
        canvas.text(area.x - _AXIS, area.y, "100%", "dim")
        canvas.text(area.x - _AXIS, area.bottom - 1, "  0%", "dim")
        last = Span(self.say("review.turn", number=len(chart) - 1), "dim")
        edge = area.right - width_of([last]) - 1
        canvas.line(edge + 1, area.bottom, [last])
        # From the right, each mark giving way to the one after it.
        for turn, number in sorted(zip(sheet.marks, count(1)), reverse=True):
            edge = min(area.x + turn * area.width // len(chart), edge - 2)
            canvas.text(edge, area.bottom, f"▲{number}", "accent bold")

    def _paint_accounts(
        self, canvas: Canvas, area: Region, sheet: ReviewedGame, rows: list[_TableRow]
    ) -> None:
        canvas.fill(area, "panel")
        columns = _columns(sheet.review)
        names, column = 18, (area.width - 20) // len(columns)
        for index, key in enumerate(columns):
            title = self.say(f"review.{key}").rjust(column)
            canvas.text(area.x + names + index * column, area.y, title, "dim")
        for y, (marker, name, figures) in enumerate(rows, start=area.y + 1):
            cells = (Span(text.rjust(column), pen) for text, pen in figures)
            canvas.line(area.x + 1, y, [*marker, Span(" " + pad(name, names - 5)), *cells])

    def _rows(self, canvas: Canvas, sheet: ReviewedGame) -> list[_TableRow]:
        """One for each player, and one for nobody if colours without a player can win."""
        review, seating = sheet.review, sheet.narrator.view.position.seating
        rows = [
            _TableRow(
                markers((colour_of(seating, seat),)),
                sheet.narrator.short_name(seat),
                _figures(account, review.exact),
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


def _columns(review: Review) -> list[str]:
    return [key for key in _COLUMNS if key != "unsure" or not review.exact]


def _figures(account: Account, exact: bool) -> list[tuple[str, str]]:
    start, *changes, end = points(account, exact)
    signed = [
        (f"{n:+}" if n else "0", "good" if n > 0 else "danger" if n else "dim") for n in changes
    ]
    return [(f"{start}%", "text"), *signed, (f"= {end}%", "text bold")]
