"""A table of what every seat has rolled."""

from collections import Counter
from collections.abc import Iterable

from textual.geometry import Region

from ddd_tui.bus.view import View
from ddd_tui.engine import Pass, Take
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.pages import column_of, draw_lines, wrapped
from ddd_tui.ui.drawing.text import Line, Span, pad, spread, width_of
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
        if self.context.small:
            area = column_of(canvas).shrink((1, 0, 0, 0))
            draw_lines(canvas, area, self._lines(state, area.width), self.page)
        else:
            self._paint_table(canvas, state)

    def _lines(self, scene: Scene, width: int) -> list[Line]:
        """Each seat's counts stand under its name."""
        say, view, narrator = self.say, scene.view, scene.narrator(self.say)
        column = (width - 8) // len(NUMBERS)

        def row(cells: Iterable[object], last: object, pen: str) -> Line:
            return (Span("".join(f"{cell:>{column}}" for cell in cells) + f"{last:>8}", pen),)

        lines = [
            (Span(say("dice.rolled"), "accent bold"),),
            row(NUMBERS, say("dice.passes"), "dim"),
        ]
        for seat, colours in enumerate(view.position.seating.sides):
            numbers, passes = rolls_of(view, seat)
            lines += spread(
                (Span(narrator.short_name(seat), "text bold"),), markers(colours), width
            )
            lines.append(row((numbers[number] for number in NUMBERS), passes, "text"))
        if view.seal is None:
            return [*lines, (), *wrapped(say("dice.unsealed"), width, "dim")]
        seal = wrapped(view.seal, min(width, len(view.seal) // 2), "accent")
        sealed, check = (wrapped(text, width, "dim") for text in (say("dice.sealed"), self._check))
        return [*lines, (), *sealed, *seal, (), *check]

    @property
    def _check(self) -> str:
        folder = self.context.records_folder
        return f"{self.say('dice.check')} {self.say('dice.folder', path=folder) if folder else ''}"

    def _paint_table(self, canvas: Canvas, state: Scene) -> None:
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
        canvas.paragraph(below.translate((0, y + 3 - below.y)), self._check, "dim")
