"""A table of what every seat has rolled."""

from collections.abc import Iterable

from textual.geometry import Region

from ddd_tui.config.keys import KEYS
from ddd_tui.engine.dice import NUMBERS
from ddd_tui.pages.blocks.game import Rolls
from ddd_tui.pages.view import BACK, Action
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.pages import column_of, draw_lines, wrapped
from ddd_tui.ui.drawing.text import Line, Span, pad, spread, width_of
from ddd_tui.ui.widgets.painted import Painted

_NAMES, _COLUMN = 24, 6


class DiceSheet(Painted[Rolls]):
    """How often each seat rolled each number, and the seal by which the rolls can be checked."""

    def paint(self, canvas: Canvas, state: Rolls) -> None:
        if self.context.small:
            area = column_of(canvas).shrink((1, 0, 0, 0))
            draw_lines(canvas, area, self._lines(state, area.width), self.page)
        else:
            self._paint_table(canvas, state)

    def _lines(self, rolls: Rolls, width: int) -> list[Line]:
        """Each seat's counts stand under its name."""
        say, view, narrator = self.say, rolls.moment.view, rolls.moment.narrator(self.say)
        column = (width - 8) // len(NUMBERS)

        def row(cells: Iterable[object], last: object, pen: str) -> Line:
            return (Span("".join(f"{cell:>{column}}" for cell in cells) + f"{last:>8}", pen),)

        lines = [
            (Span(say("dice.rolled"), "accent bold"),),
            row(NUMBERS, say("dice.passes"), "dim"),
        ]
        for seat, colours in enumerate(view.position.seating.sides):
            numbers, passes = rolls.counts[seat]
            lines += spread(
                (Span(narrator.short_name(seat), "text bold"),), markers(colours), width
            )
            lines.append(row(numbers, passes, "text"))
        if view.seal is None:
            return [*lines, (), *wrapped(rolls.check, width, "dim")]
        seal = wrapped(view.seal, min(width, len(view.seal) // 2), "accent")
        sealed, check = (wrapped(text, width, "dim") for text in (say("dice.sealed"), rolls.check))
        return [*lines, (), *sealed, *seal, (), *check]

    def press(self, key: str) -> Action | bool:
        return Action(BACK) if key == KEYS["rolls"] else False

    def _paint_table(self, canvas: Canvas, state: Rolls) -> None:
        say, view, narrator = self.say, state.moment.view, state.moment.narrator(self.say)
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
            numbers, passes = state.counts[seat]
            chips = markers(colours)
            name = Span(" " + pad(narrator.short_name(seat), _NAMES - width_of(chips) - 1))
            counts = [*(str(n).rjust(_COLUMN) for n in numbers), str(passes).rjust(12)]
            canvas.line(
                table.x + 2, table.y + (seat + 1) * pitch, [*chips, name, *map(Span, counts)]
            )
        below = Region(table.x, table.bottom + 1, table.width, canvas.height)
        if view.seal is None:
            canvas.paragraph(below, state.check, "dim")
            return
        y = canvas.paragraph(below, say("dice.sealed"), "dim")
        canvas.centred(y + 1, Span(view.seal, "accent"))
        canvas.paragraph(below.translate((0, y + 3 - below.y)), state.check, "dim")
