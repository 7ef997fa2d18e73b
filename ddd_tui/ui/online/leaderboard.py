"""The best players of the server."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.rooms import Standing
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN
from ddd_tui.ui.drawing.race import METALS
from ddd_tui.ui.drawing.text import Span, width_of
from ddd_tui.ui.online.base import ClubPage
from ddd_tui.ui.screens.page import GO_BACK
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.parade import ALL_SIX, Parade

_WIDTH = 60
_COLUMNS = {"points": 22, "games": 12, "wins": 2}  # how far from the right each ends


class Board(NamedTuple):
    standings: tuple[Standing, ...]
    me: str
    footnote: str


class Leaders(Painted[Board]):
    def paint(self, canvas: Canvas, state: Board) -> None:
        rows = max(len(state.standings), 1)
        pitch = 2 if rows * 2 + 7 <= canvas.height else 1
        panel = Region((canvas.width - _WIDTH) // 2, 1, _WIDTH, rows * pitch + 2)
        canvas.fill(panel, "panel")
        canvas.text(panel.x + 9, panel.y, self.say("leaders.name"), "dim")
        for column, inset in _COLUMNS.items():
            _right(canvas, panel.right - inset, panel.y, Span(self.say(f"leaders.{column}"), "dim"))
        for index, standing in enumerate(state.standings, start=1):
            line = Region(panel.x, panel.y + index * pitch, panel.width, 1)
            self._paint_standing(canvas, line, standing, standing.name == state.me)
        if not state.standings:
            canvas.centred(panel.y + pitch, Span(self.say("leaders.empty")))
        below = Region((canvas.width - 76) // 2, panel.bottom + 1, 76, 3)
        canvas.paragraph(below, state.footnote, "dim", centre=True)

    def _paint_standing(self, canvas: Canvas, line: Region, standing: Standing, own: bool) -> None:
        if own:
            canvas.fill(line, "select")
            canvas.text(line.x + 7, line.y, OWN, "accent")
        rank = Span(f" {standing.rank} ", "dim")
        if standing.rank <= len(METALS):
            rank = rank._replace(pen="on_metal bold", ground=METALS[standing.rank - 1])
        _right(canvas, line.x + 6, line.y, rank)
        canvas.text(line.x + 9, line.y, standing.name)
        for column, inset in _COLUMNS.items():
            figure = Span(
                str(getattr(standing, column)), "accent" if column == "points" else "text"
            )
            _right(canvas, line.right - inset, line.y, figure)


def _right(canvas: Canvas, edge: int, y: int, span: Span) -> None:
    canvas.line(edge - width_of([span]), y, [span])


class LeaderboardScreen(ClubPage[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "leave", id="leaders.leave")]

    def body(self) -> ComposeResult:
        yield Parade()
        yield Leaders()

    def fill(self) -> None:
        self.frame(self.say("lobby.leaders"), GO_BACK)
        self.query_one(Parade).show(ALL_SIX)
        person = self.app.club.person
        footnote = self.say("leaders.guest" if person.guest else "leaders.how")
        try:
            standings = tuple(self.app.club.leaders())
        except ProblemError as error:
            standings, footnote = (), self.say.problem(error.problem)
        self.query_one(Leaders).show(Board(standings, person.name, footnote))
