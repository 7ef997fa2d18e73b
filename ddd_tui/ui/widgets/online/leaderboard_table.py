"""The table of a server's best players."""

from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.bus.lobby_view import LeaderboardRow
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN
from ddd_tui.ui.drawing.race import METALS
from ddd_tui.ui.drawing.text import Span, width_of
from ddd_tui.ui.widgets.painted import Painted

_WIDTH = 60
_COLUMNS = {"points": 22, "games": 12, "wins": 2}  # how far from the right each ends


class LeaderboardState(NamedTuple):
    """The leaderboard's rows, the player's own name, and a line to go under them."""

    rows: tuple[LeaderboardRow, ...]
    me: str
    footnote: str


class LeaderboardTable(Painted[LeaderboardState]):
    """Ranks, names and figures, with medals for the first three and the player's row marked."""

    def paint(self, canvas: Canvas, state: LeaderboardState) -> None:
        count = max(len(state.rows), 1)
        pitch = 2 if count * 2 + 7 <= canvas.height else 1
        panel = Region((canvas.width - _WIDTH) // 2, 1, _WIDTH, count * pitch + 2)
        canvas.fill(panel, "panel")
        canvas.text(panel.x + 9, panel.y, self.say("leaders.name"), "dim")
        for column, inset in _COLUMNS.items():
            _right(canvas, panel.right - inset, panel.y, Span(self.say(f"leaders.{column}"), "dim"))
        for index, row in enumerate(state.rows, start=1):
            line = Region(panel.x, panel.y + index * pitch, panel.width, 1)
            self._paint_row(canvas, line, row, row.name == state.me)
        if not state.rows:
            canvas.centred(panel.y + pitch, Span(self.say("leaders.empty")))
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


def _right(canvas: Canvas, edge: int, y: int, span: Span) -> None:
    canvas.line(edge - width_of([span]), y, [span])
