"""A position that is being set up."""

from ddd_tui.engine.position import LANES
from ddd_tui.pages.blocks.analysis import Diagram
from ddd_tui.pages.view import Action
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.course import Course, draw_course
from ddd_tui.ui.drawing.race import RacePainter, labels_for
from ddd_tui.ui.widgets.painted import Painted


class DiagramSheet(Painted[Diagram]):
    def paint(self, canvas: Canvas, state: Diagram) -> None:
        position, area = state.position, canvas.region.shrink((0, 1, 0, 0))
        course = Course(area, position.length, len(LANES), self.context.small)
        draw_course(canvas, course, labels_for(self.say, position.length))
        race = RacePainter(canvas, course, state.own)
        for number in LANES:
            is_changed = number == state.lane
            race.number(number, "accent bold" if is_changed else "dim", is_changed)
            race.lane(number, position.lane(number))
            if course.pitch > 1 or not course.small:  # a finger would hit the wrong one
                canvas.target(course.lane(number - 1), Action(str(number)))
