"""A player's record: a table of wins, and a chart of mistakes."""

from itertools import product
from statistics import fmean
from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.ui.drawing.bars import draw_columns
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import column_of, draw_lines, wrapped
from ddd_tui.ui.drawing.text import Line, Span, pad, spread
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
        if self.context.small:
            self._paint_small(canvas, state)
            return
        roomy = canvas.height >= 34
        width, height = min(canvas.width - 4, 104), min(canvas.height, 40)
        area = Region(
            (canvas.width - width) // 2, (canvas.height - height) // 2 + 1, width, height - 1
        )
        y = self._paint_wins(canvas, area, state.tally, 1 + roomy)
        self._paint_losses(canvas, Region(area.x, y + 1, width, area.bottom - y - 1), state)

    def _paint_small(self, canvas: Canvas, state: RecordFigures) -> None:
        """The table is a list of what has been played, and the chart runs on in a second row."""
        say, counts, area = self.say, state.tally, column_of(canvas).shrink((1, 0, 0, 0))
        lines: list[Line] = [(Span(say("record.wins"), "accent bold"),)]
        for kind, players in product(OPPONENTS, PLAYERS):
            if games := counts.games[kind, players]:
                who = (
                    Span(say(f"level.{kind}")),
                    Span(f" · {say('record.players', count=players)}", "dim"),
                )
                score = say("record.score", wins=counts.wins[kind, players], games=games)
                lines += spread(who, (Span(score),), area.width)
        if counts.helped:
            lines += wrapped(say("record.helped", count=counts.helped), area.width, "dim")
        wins, area = area.split_horizontal(min(len(lines), area.height * 2 // 5))
        draw_lines(canvas, wins, lines, self.page)
        area = area.shrink((1, 0, 0, 0))
        canvas.text(area.x, area.y, say("record.mistakes"), "accent bold")
        top = canvas.paragraph(area.shrink((1, 0, 0, 0)), self._status(state), "dim")
        points = [100 * loss for loss in state.losses]
        slots = max(area.width // (1 + len(f"{max(points, default=0):02.0f}")), 1)
        rows = [points[first : first + slots] for first in range(0, len(points), slots)]
        for index, row in enumerate(rows):
            height = min((area.bottom - top) // len(rows), 10)
            band = Region(area.x, top + index * height, area.width, height)
            canvas.fill(band, "panel")
            draw_columns(canvas, band.shrink((0, 0, 0, 1)), row, slots, "accent", max(20, *points))

    def _status(self, state: RecordFigures) -> str:
        if state.status:
            return state.status
        return self.say(
            "record.mean", count=len(state.losses), mean=round(100 * fmean(state.losses))
        )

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
        canvas.line(area.x + 2, area.y + 1, [Span(self._status(state), "dim")], area.right)
        draw_columns(canvas, area.shrink((3, 2, 1, 2)), points, CHARTED_GAMES, "accent", top=20)
