"""The tutorial's text, above the board."""

from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.widgets.painted import Painted


class LessonText(NamedTuple):
    """A lesson's name, if one is shown, and whether the player has just tried another move."""

    step: str = ""
    again: bool = False


class LessonCard(Painted[LessonText]):
    """A lesson's sentences, on a coloured band."""

    def paint(self, canvas: Canvas, state: LessonText) -> None:
        if not state.step:
            return
        canvas.fill(canvas.region, "select")
        text = self.say(f"lesson.{state.step}_again" if state.again else f"lesson.{state.step}")
        top, width = int(canvas.height > 2), min(canvas.width - 2, 114)
        area = Region((canvas.width - width) // 2, top, width, canvas.height - top)
        canvas.paragraph(area, text, "accent bold" if state.again else "text bold")
