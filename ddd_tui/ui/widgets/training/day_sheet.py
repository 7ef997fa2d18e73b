"""A day's five puzzles as a row of tiles, with the result under them."""

from textual.geometry import Region

from ddd_tui.bus.progress import PUZZLES_A_DAY, PuzzleDay
from ddd_tui.engine import Colour
from ddd_tui.pages.blocks.training import Day
from ddd_tui.pages.view import Action
from ddd_tui.text import quiz as words
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import Face
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.widgets.painted import Painted

_WIDEST = 76
_TALL = 20  # rows from which the tiles are larger, and the lines further apart


class DaySheet(Painted[Day]):
    """The tile of an answered puzzle leads to it."""

    def paint(self, canvas: Canvas, state: Day) -> None:
        day, tall = state.day, canvas.height >= _TALL
        felt = Region(0, max(canvas.height - _TALL - 2, 0) // 2, canvas.width, 9 if tall else 5)
        canvas.fill(felt, "felt")
        self._paint_tiles(canvas, felt.shrink((1 + tall, 0, 1 + tall, 0)), day)
        y = felt.bottom + 1
        canvas.centred(y, Span(state.result, "accent bold"))
        width = min(canvas.width - 2, _WIDEST)
        area = Region((canvas.width - width) // 2, y + 1, width, 2)
        y = canvas.paragraph(area, state.streak, centre=True) + tall
        if day.complete:  # to select by hand; many terminals' fonts lack the coloured squares
            canvas.centred(y, Span(words.share_line(day, unicode=False)))
            y += 1
        y += canvas.height - y > 2
        rest = area._replace(y=y, height=max(canvas.height - y, 0))
        draw_prose(canvas, rest, state.scores, "dim", self.page, centre=True)

    def _paint_tiles(self, canvas: Canvas, row: Region, day: PuzzleDay) -> None:
        pitch = min((row.width - 1) // PUZZLES_A_DAY, 13 if row.height > 3 else 11)
        gap = 1 + (pitch > 10)
        left = (row.width - pitch * PUZZLES_A_DAY + gap) // 2
        for index in range(PUZZLES_A_DAY):
            tile = Region(left + index * pitch, row.y, max(pitch - gap, 0), row.height)
            ground, pen, word = "panel", "dim", "?"
            if index < len(day.answers):
                right = day.answers[index].right
                face = Face(Colour.GREEN if right else Colour.RED)
                ground, pen = face.ground, face.pen
                word = words.mark(self.say, day.answers[index])
                canvas.target(tile, Action("look", str(index + 1)))
            canvas.fill(tile, ground)
            canvas.text(tile.x + 1, tile.y, str(index + 1), pen)
            canvas.centred(tile.y + tile.height // 2, Span(word, f"{pen} bold"), within=tile)
