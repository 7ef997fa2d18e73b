"""Your record: wins by opponent and number of players, and your mistakes over time."""

from statistics import fmean
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.protocols import Saved
from ddd_tui.ui.coach.tally import OPPONENTS, Tally, tally, unhelped
from ddd_tui.ui.drawing.bars import draw_columns
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span, pad
from ddd_tui.ui.play.draft import PLAYERS
from ddd_tui.ui.screens.page import GO_BACK, Page
from ddd_tui.ui.widgets.painted import Painted

CHARTED_GAMES = 24


class Standing(NamedTuple):
    tally: Tally
    losses: tuple[float, ...] = ()
    """The chance given away in each game reviewed so far, oldest first."""
    status: str = ""


class RecordSheet(Painted[Standing]):
    def paint(self, canvas: Canvas, state: Standing) -> None:
        roomy = canvas.height >= 34
        width, height = min(canvas.width - 4, 104), min(canvas.height, 40)
        area = Region(
            (canvas.width - width) // 2, (canvas.height - height) // 2 + 1, width, height - 1
        )
        y = self._paint_wins(canvas, area, state.tally, 1 + roomy)
        self._paint_losses(canvas, Region(area.x, y + 1, width, area.bottom - y - 1), state)

    def _paint_wins(self, canvas: Canvas, area: Region, counts: Tally, pitch: int) -> int:
        say, column = self.say, (area.width - 18) // len(PLAYERS)
        table = Region(area.x, area.y, area.width, len(OPPONENTS) * pitch + pitch)
        canvas.fill(table, "panel")
        titles = (Span(say("record.players", count=n).rjust(column), "dim") for n in PLAYERS)
        canvas.line(area.x + 2, area.y, [Span(pad(say("record.wins"), 14), "accent bold"), *titles])
        for row, kind in enumerate(OPPONENTS, start=1):
            line = [Span(pad(say(f"level.{kind}"), 14))]
            for players in PLAYERS:
                games, wins = counts.games[kind, players], counts.wins[kind, players]
                text = say("record.score", wins=wins, games=games) if games else "·"
                line.append(Span(text.rjust(column), "text" if games else "faint"))
            canvas.line(area.x + 2, area.y + row * pitch, line)
        if counts.helped:
            canvas.text(area.x + 2, table.bottom, say("record.helped", count=counts.helped), "dim")
        return table.bottom + 1

    def _paint_losses(self, canvas: Canvas, area: Region, state: Standing) -> None:
        canvas.fill(area.shrink((0, 0, 1, 0)), "panel")
        canvas.text(area.x + 2, area.y, self.say("record.mistakes"), "accent bold")
        points = [100 * loss for loss in state.losses]
        status = state.status or self.say(
            "record.mean", count=len(points), mean=round(fmean(points))
        )
        canvas.line(area.x + 2, area.y + 1, [Span(status, "dim")], area.right)
        draw_columns(canvas, area.shrink((3, 2, 1, 2)), points, CHARTED_GAMES, "accent", top=20)


class RecordScreen(Page[None]):
    def __init__(self, games: list[Saved]) -> None:
        super().__init__()
        self._games = unhelped(games)[:CHARTED_GAMES]
        self._standing = Standing(tally(games), status=self.say("record.no_games"))

    def body(self) -> ComposeResult:
        yield RecordSheet()

    def on_mount(self) -> None:
        self.run_worker(self._review_games())

    def fill(self) -> None:
        self.frame(self.say("record.title"), GO_BACK)
        self.query_one(RecordSheet).show(self._standing)

    async def _review_games(self) -> None:
        losses: tuple[float, ...] = ()
        for number, game in enumerate(self._games, start=1):
            assert game.seat is not None
            self._update(losses, self.say("record.working", number=number, total=len(self._games)))
            try:
                review = await self.app.coach.review(game.record, lambda share: None)
            except ProblemError as error:
                self._update(losses, self.say.problem(error.problem))
                return
            losses = (review.seats[game.seat].loss, *losses)
        if losses:
            self._update(losses, "")

    def _update(self, losses: tuple[float, ...], status: str) -> None:
        self._standing = self._standing._replace(losses=losses, status=status)
        self.fill()
