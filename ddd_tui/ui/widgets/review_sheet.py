"""A review's first page: the chart of chances, and each player's luck and skill."""

from itertools import count
from typing import NamedTuple

from textual.geometry import Region

from ai.findings import Account, Review
from ddd_tui.text.narrator import Narrator
from ddd_tui.text.summary import points, unclaimed
from ddd_tui.ui.drawing.bars import draw_progress
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.chances import colour_of, draw_chart, nobody_marker
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.text import Line, Span, pad, width_of
from ddd_tui.ui.widgets.painted import Painted

_COLUMNS = ("start", "luck", "skill", "others", "unsure", "end")
_AXIS = 5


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
        columns = [key for key in _COLUMNS if key != "unsure" or not sheet.review.exact]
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


def _figures(account: Account, exact: bool) -> list[tuple[str, str]]:
    start, *changes, end = points(account, exact)
    signed = [
        (f"{n:+}" if n else "0", "good" if n > 0 else "danger" if n else "dim") for n in changes
    ]
    return [(f"{start}%", "text"), *signed, (f"= {end}%", "text bold")]
