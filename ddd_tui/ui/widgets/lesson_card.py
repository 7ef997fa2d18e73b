"""The tutorial's text, above the board."""

from textual.geometry import Region

from ddd_tui.pages.blocks.game import Lesson
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import wrap
from ddd_tui.ui.widgets.painted import Painted


class LessonCard(Painted[Lesson]):
    """A lesson's sentences, on a coloured band."""

    def paint(self, canvas: Canvas, state: Lesson) -> None:
        if not state.step:
            return
        canvas.fill(canvas.region, "select")
        step = state.step
        if self.context.small and state.asks:
            key = f"lesson.{step}_again_tap" if state.again else f"lesson.{step}_tap"
        else:
            key = f"lesson.{step}_again" if state.again else f"lesson.{step}"
        text, width = self.say(key), min(canvas.width - 2, 114)
        top = int(canvas.height > max(len(wrap(text, width)) + self.context.small, 2))
        area = Region((canvas.width - width) // 2, top, width, canvas.height - top)
        draw_prose(canvas, area, text, "accent bold" if state.again else "text bold", self.page)
