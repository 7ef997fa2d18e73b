"""The tutorial's text, above the board."""

from typing import NamedTuple

from textual.geometry import Region

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.pages import draw_prose
from ddd_tui.ui.drawing.text import wrap
from ddd_tui.ui.widgets.painted import Painted

_NAME_KEYS = ("lane", "leader", "pick", "home")  # these lessons have other words for tapping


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
        step = state.step
        if self.context.tapping and step in _NAME_KEYS:
            key = f"lesson.{step}_again_tap" if state.again else f"lesson.{step}_tap"
        else:
            key = f"lesson.{step}_again" if state.again else f"lesson.{step}"
        text, width = self.say(key), min(canvas.width - 2, 114)
        top = int(canvas.height > max(len(wrap(text, width)) + self.context.small, 2))
        area = Region((canvas.width - width) // 2, top, width, canvas.height - top)
        draw_prose(canvas, area, text, "accent bold" if state.again else "text bold", self.page)
