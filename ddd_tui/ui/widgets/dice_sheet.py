"""A table of what every seat has rolled."""

from collections import Counter

from textual.geometry import Region

from ddd_tui.bus.view import View
from ddd_tui.engine import Pass, Take
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.text import Span, pad, width_of
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.widgets.painted import Painted

_NAMES, _COLUMN = 24, 6


def rolls_of(view: View, seat: int) -> tuple[Counter[int], int]:
    """How often the seat rolled each number, and how often it had to pass."""
    moves = [turn.outcome.move for turn in view.turns if turn.seat == seat]
    dice = (die for move in moves if not isinstance(move, Take) for die in move.dice)
    return Counter(die.number for die in dice), sum(isinstance(move, Pass) for move in moves)


class DiceSheet(Painted[Scene]):
    """How often each seat rolled each number, and the seal by which the rolls can be checked."""

    def paint(self, canvas: Canvas, state: Scene) -> None:
        say, view, narrator = self.say, state.view, state.narrator(self.say)
        sides, pitch = view.position.seating.sides, 2 if canvas.height > 26 else 1
        table = Region(
            (canvas.width - 76) // 2,
            max((canvas.height - 26) // 2, 1),
            76,
            (len(sides) + 1) * pitch,
        )
        canvas.fill(table, "panel")
        titles = [*(str(number).rjust(_COLUMN) for number in NUMBERS), say("dice.passes").rjust(12)]
        heading = Span(pad(say("dice.rolled"), _NAMES), "accent bold")
        canvas.line(table.x + 2, table.y, [heading, *(Span(title, "dim") for title in titles)])
        for seat, colours in enumerate(sides):
            numbers, passes = rolls_of(view, seat)
            chips = markers(colours)
            name = Span(" " + pad(narrator.short_name(seat), _NAMES - width_of(chips) - 1))
            counts = [*(str(numbers[n]).rjust(_COLUMN) for n in NUMBERS), str(passes).rjust(12)]
            canvas.line(
                table.x + 2, table.y + (seat + 1) * pitch, [*chips, name, *map(Span, counts)]
            )
        below = Region(table.x, table.bottom + 1, table.width, canvas.height)
        if view.seal is None:
            canvas.paragraph(below, say("dice.unsealed"), "dim")
            return
        y = canvas.paragraph(below, say("dice.sealed"), "dim")
        canvas.centred(y + 1, Span(view.seal, "accent"))
        folder = self.context.records_folder
        check = [say("dice.check"), say("dice.folder", path=folder) if folder else ""]
        canvas.paragraph(below.translate((0, y + 3 - below.y)), " ".join(check), "dim")
