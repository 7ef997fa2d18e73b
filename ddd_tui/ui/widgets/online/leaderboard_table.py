"""The table of a server's rated players."""

from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.bus.lobby_view import LEADERBOARD_PAGE, LeaderboardPage, LeaderboardRow
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN
from ddd_tui.ui.drawing.race import METALS
from ddd_tui.ui.drawing.text import PROVISIONAL, Span, width_of
from ddd_tui.ui.widgets.painted import Painted

_WIDTH = 60
_COLUMNS = {"points": 22, "games": 12, "wins": 2}  # how far from the right each ends
_OTHER_ROWS = 7  # the margins, the headings, the player's own row, and the notes


class LeaderboardState(NamedTuple):
    """A page of the leaderboard, and a line to go under it."""

    page: LeaderboardPage
    footnote: str


class LeaderboardTable(Painted[LeaderboardState]):
    """As much of a page as fits, with medals for the first three. The player's row always shows."""

    @property
    def capacity(self) -> int:
        """How many rows of a page are shown."""
        return min(max(self.outer_size.height - _OTHER_ROWS, 1), LEADERBOARD_PAGE)

    def paint(self, canvas: Canvas, state: LeaderboardState) -> None:
        page, rows = state.page, list(state.page.rows[: self.capacity])
        more = page.skipped + len(rows) < page.total
        if page.own and page.own not in rows:
            rows.append(page.own)
        pitch = 2 if page.total * 2 <= self.capacity else 1
        panel = Region((canvas.width - _WIDTH) // 2, 1, _WIDTH, max(len(rows), 1) * pitch + pitch)
        canvas.fill(panel, "panel")
        canvas.text(panel.x + 9, panel.y, self.say("leaders.name"), "dim")
        for column, inset in _COLUMNS.items():
            _right(canvas, panel.right - inset, panel.y, Span(self.say(f"leaders.{column}"), "dim"))
        for index, row in enumerate(rows, start=1):
            line = Region(panel.x, panel.y + index * pitch, panel.width, 1)
            self._paint_row(canvas, line, row, row == page.own)
        if not rows:
            canvas.centred(panel.y + pitch, Span(self.say("leaders.empty")))
        canvas.text(panel.right + 1, panel.y + 1, "▲" * bool(page.skipped), "dim")
        canvas.text(panel.right + 1, panel.y + self.capacity, "▼" * more, "dim")
        if any(row.provisional for row in rows):
            canvas.centred(panel.bottom, Span(self.say("leaders.provisional"), "dim"))
        below = Region((canvas.width - 76) // 2, panel.bottom + 1, 76, 3)
        canvas.paragraph(below, state.footnote, "dim", centre=True)

    def _paint_row(self, canvas: Canvas, line: Region, row: LeaderboardRow, own: bool) -> None:
        if own:
            canvas.fill(line, "select")
            canvas.text(line.x + 7, line.y, OWN, "accent")
        rank = Span(f" {row.rank} ", "dim")
        if row.rank <= len(METALS):
            rank = rank._replace(pen="on_metal bold", ground=METALS[row.rank - 1])
        _right(canvas, line.x + 6, line.y, rank)
        canvas.text(line.x + 9, line.y, row.name)
        for column, inset in _COLUMNS.items():
            figure = Span(str(getattr(row, column)), "accent" if column == "points" else "text")
            _right(canvas, line.right - inset, line.y, figure)
        if row.provisional:
            canvas.text(line.right - _COLUMNS["points"], line.y, PROVISIONAL, "accent")


def _right(canvas: Canvas, edge: int, y: int, span: Span) -> None:
    canvas.line(edge - width_of([span]), y, [span])
