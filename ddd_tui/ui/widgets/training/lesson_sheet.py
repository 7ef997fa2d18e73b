"""The lesson that beats one of the ladder's horses."""

from textual.geometry import Region

from ddd_tui.pages.blocks.training import HorseLesson, silks
from ddd_tui.text import progress as words
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import LARGE, Face, draw_die
from ddd_tui.ui.drawing.pages import draw_lines, wrapped
from ddd_tui.ui.drawing.text import Line
from ddd_tui.ui.widgets.painted import Painted

_WIDEST = 76


class LessonSheet(Painted[HorseLesson]):
    """The horse and its habit on a strip of felt, and under them the lesson."""

    def paint(self, canvas: Canvas, state: HorseLesson) -> None:
        say, rung, width = self.say, state.rung, min(canvas.width - 2, _WIDEST)
        title, *paragraphs, aid = words.lesson(say, rung)
        lines: list[Line] = wrapped(title, width, "accent bold")
        for text, pen in (*((each, "text") for each in paragraphs), (aid, "dim")):
            lines += [*[()] * (len(lines) > 1), *wrapped(text, width, pen)]
        indent = LARGE.width + 1
        horse = wrapped(words.horse(say, rung), width, "chalk bold")
        horse += wrapped(words.habit(say, rung), width - indent, "chalk")
        rows = max(len(horse), LARGE.height)
        spare = canvas.height - len(lines) - rows - 1
        margin, left = int(spare >= 2), (canvas.width - width) // 2
        felt = Region(0, max(spare - 3, 0) // 2, canvas.width, rows + 2 * margin)
        canvas.fill(felt, "felt")
        draw_die(canvas, left, felt.y + margin, LARGE, Face.of(silks(rung)))
        for y, line in enumerate(horse, start=felt.y + margin):
            canvas.line(left + indent, y, line)
        area = Region(left, felt.bottom + 1, width, max(canvas.height - felt.bottom - 1, 0))
        draw_lines(canvas, area, lines, self.page)
