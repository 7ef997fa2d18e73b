"""The latest turns, with room for all of them since the player's own."""

from functools import lru_cache

from ddd_tui.bus.view import Turn
from ddd_tui.engine import Colour, Take
from ddd_tui.pages.blocks.captions import result_of
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import OWN, chips
from ddd_tui.ui.drawing.text import Line, Span, pad, span_of, width_of
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.painted import Painted

_NAME_WIDTH = 12


class LastTurns(Painted[Scene]):
    """Lists the scene's newest turns, as many as fit."""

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
        narrator = state.narrator(self.say)
        for index, turn in enumerate(turns):
            line = _line(
                self.say.language, turn, narrator.short_name(turn.seat), state.own, inside.width
            )
            canvas.line(inside.x, inside.y + 1 + spacious + index * pitch, line, panel.right)


@lru_cache(maxsize=4096)  # each turn is drawn again with every turn after it
def _line(language: str, turn: Turn, name: str, own: frozenset[Colour], width: int) -> Line:
    say, move = Translator(language), turn.outcome.move
    assert not isinstance(move, Take)
    dice = chips(move.dice, own)
    gap = Span(" " * (9 - width_of(dice)))
    # Where there is no room for names, the turn's colour says who it was.
    room = width - 10 - len(say("turns.lane", lane=1))
    who = (
        pad(name, room)
        if room >= _NAME_WIDTH
        else f"{OWN if turn.colour in own else ' '} {turn.colour}"
    )
    return (Span(f"{who} ", f"{turn.colour}.text bold"), *dice, gap, span_of(result_of(say, turn)))
