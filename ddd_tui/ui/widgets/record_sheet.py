"""A player's record: a table of wins, and a chart of mistakes."""

from statistics import fmean
from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.ui.drawing.bars import draw_columns
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Span, pad
from ddd_tui.ui.model.draft import PLAYERS
from ddd_tui.ui.model.tally import OPPONENTS, Tally
from ddd_tui.ui.widgets.painted import Painted

CHARTED_GAMES = 24


class RecordFigures(NamedTuple):
    """What is known of a player's games so far. `status` stands in for their mean loss."""

    tally: Tally
    losses: tuple[float, ...] = ()
    """The chance given away in each game reviewed so far, oldest first."""
    status: str = ""


class RecordSheet(Painted[RecordFigures]):
    """Wins by opponent and number of players, over a column for each game's mistakes."""

    def paint(self, canvas: Canvas, state: RecordFigures) -> None:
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
                text = text if len(text) < column else f"{wins}/{games}"
                line.append(Span(text.rjust(column), "text" if games else "faint"))
            canvas.line(area.x + 2, area.y + row * pitch, line)
        if counts.helped:
            canvas.text(area.x + 2, table.bottom, say("record.helped", count=counts.helped), "dim")
        return table.bottom + 1

    def _paint_losses(self, canvas: Canvas, area: Region, state: RecordFigures) -> None:
        canvas.fill(area.shrink((0, 0, 1, 0)), "panel")
        canvas.text(area.x + 2, area.y, self.say("record.mistakes"), "accent bold")
        points = [100 * loss for loss in state.losses]
        status = state.status or self.say(
            "record.mean", count=len(points), mean=round(fmean(points))
        )
        canvas.line(area.x + 2, area.y + 1, [Span(status, "dim")], area.right)
        draw_columns(canvas, area.shrink((3, 2, 1, 2)), points, CHARTED_GAMES, "accent", top=20)
