"""The scoreboard in one line, for a small screen."""

from collections.abc import Container

from ddd_tui.pages.blocks.game import seats_in_order
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span, width_of
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.scoreboard import seat_label, seat_tail


class PlayersLine(Painted[Scene]):
    """Each seat's colours, with as many of the names as there is room for."""

    GROUND = "panel"

    def paint(self, canvas: Canvas, state: Scene) -> None:
        seats = seats_in_order(state.view.position.seating)
        for named in (seats, (state.viewer,), ()):
            parts = [self._seat(state, seat, named) for seat in seats]
            spare = canvas.width - 1 - sum(map(width_of, parts))
            if spare >= 0:
                break
        x = 0
        for index, part in enumerate(parts):
            canvas.line(x + index * max(spare, 0) // (len(parts) - 1), 0, part)
            x += width_of(part)

    def _seat(self, scene: Scene, seat: int | None, named: Container[int | None]) -> Line:
        label = seat_label(self.say, scene, seat)
        mark, name = label.text[0], label.text[2:]
        text = f"{mark}{name} " if seat in named else mark
        return (Span(text, label.pen), *seat_tail(scene, seat))
