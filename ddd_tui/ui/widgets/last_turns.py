"""The latest turns, with room for all of them since the player's own."""

from ddd_tui.bus.view import Turn
from ddd_tui.engine import Pass, Take
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN, chips
from ddd_tui.ui.drawing.text import Line, Span, pad, width_of
from ddd_tui.ui.play.scene import Scene
from ddd_tui.ui.widgets.painted import Painted

_NAME_WIDTH = 12


class LastTurns(Painted[Scene]):
    def paint(self, canvas: Canvas, state: Scene) -> None:
        panel = canvas.region.shrink((0, 1, 0, 0))
        canvas.fill(panel, "panel")
        seats = len(state.view.position.seating.sides)
        spacious = canvas.height > seats + 6
        inside = panel.shrink((int(canvas.height > seats + 1), 1, int(spacious), 1))
        canvas.text(inside.x, inside.y, self.say("turns.title"), "dim")
        room = inside.height - 1 - spacious
        pitch = 2 if room >= 2 * max(seats, 5) - 1 else 1
        turns = state.view.turns[-max((room + pitch - 1) // pitch, 1) :]
        for index, turn in enumerate(turns):
            line = self._line(state, turn, inside.width)
            canvas.line(inside.x, inside.y + 1 + spacious + index * pitch, line, panel.right)

    def _line(self, scene: Scene, turn: Turn, width: int) -> Line:
        move = turn.outcome.move
        assert not isinstance(move, Take)
        if isinstance(move, Pass):
            result = Span(self.say("turns.pass"), "dim")
        elif turn.outcome.home:
            result = Span(self.say("turns.home"), "accent bold")
        else:
            result = Span(self.say("turns.lane", lane=move.lane), "dim")
        dice = chips(move.dice, scene.own)
        gap = Span(" " * (9 - width_of(dice)))
        # Where there is no room for names, the turn's colour says who it was.
        room = width - 10 - len(self.say("turns.lane", lane=1))
        narrator = scene.narrator(self.say)
        who = pad(narrator.short_name(turn.seat), room)
        if room < _NAME_WIDTH:
            who = f"{OWN if turn.colour in scene.own else ' '} {turn.colour}"
        return (Span(f"{who} ", f"{turn.colour}.text bold"), *dice, gap, result)
