"""The dice of a position, standing on a course."""

from collections.abc import Sequence
from functools import cache

from textual.geometry import Offset, Region

from ddd_tui.engine import Colour, Die, Lane, Place, Start
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.pages.blocks.common import METALS
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.course import Course, Labels
from ddd_tui.ui.drawing.dice import Face, draw_die, draw_tile
from ddd_tui.ui.drawing.text import Span


def labels_for(say: Translator, length: int) -> Labels:
    return _labels(say.language, length)


@cache
def _labels(language: str, length: int) -> Labels:
    say = Translator(language)
    to_go = tuple(say("board.to_go", count=n) for n in range(length // 2 - 1, 0, -1))
    return Labels(say("board.start"), say("board.finish"), to_go)


class RacePainter:
    """Draws dice, lane numbers and previews on one course. Lanes are numbered from 1."""

    def __init__(self, canvas: Canvas, course: Course, own: frozenset[Colour]) -> None:
        self.canvas = canvas
        self.course = course
        self.own = own
        self._draw = draw_tile if course.tiled else draw_die

    def spot(self, number: int, front: int, dice: Sequence[Die]) -> Offset:
        """Where the rear die stands when the front one is on this space."""
        return self.course.spot(number - 1, front - len(dice) + 1)

    def dice(self, at: Offset, dice: Sequence[Die], ghost: bool = False) -> None:
        size = self.course.die
        for index, die in enumerate(dice):
            face = Face.of(die, self.own, ghost)._replace(tight=self.course.tight)
            self._draw(
                self.canvas, at.x + index * size.width, at.y, size, face, index < len(dice) - 1
            )

    def lane(self, number: int, lane: Lane, followed: bool = False) -> None:
        """If `followed` by a preview, the dice step back as far as they would be in its way."""
        if lane.dice:
            x, y = self.spot(number, lane.space, lane.dice)
            if followed:
                ahead = self.course.spot(0, lane.space + 1).x
                x = min(x, ahead - len(lane.dice) * self.course.die.width)
            self.dice(Offset(x, y), lane.dice)

    def number(self, number: int, pen: str, cursor: bool = False) -> None:
        x, y = self.course.area.x, self.course.row(number - 1)
        self.canvas.text(x, y, f"{'▶' if cursor else ' '}{number}", pen)

    def preview(self, outcome: Outcome) -> None:
        move = outcome.move
        assert isinstance(move, Start | Place)

        self.dice(self.spot(move.lane, outcome.space, move.dice), move.dice, ghost=True)

    def wanted(self, number: int, lane: Lane, near: bool) -> None:
        """The number that would match, on the space where it would go."""
        assert lane.front
        x, width = self.course.spot(number - 1, lane.space + 1).x, self.course.die.width
        x = max(x, self.spot(number, lane.space, lane.dice).x + len(lane.dice) * width)
        wanted = lane.front.number
        text = f"[{wanted}]" if near and width > 2 else f" {wanted}"
        span = Span(text, "gold bold" if near else "chalk")
        self.canvas.centred(self.course.row(number - 1), span, within=Region(x, 0, width, 1))

    def medal(self, number: int, die: Die, place: int, label: str) -> None:
        """A closed lane remembers who came home on it."""
        at = self.spot(number, self.course.length, (die,))
        self._draw(self.canvas, *at, self.course.die, Face(die.colour, own=die.colour in self.own))
        x, y = self.before_medal(label).right + 1, self.course.row(number - 1)
        self.canvas.text(x, y, f" {label} ", "on_metal bold", METALS[place - 1])

    def before_medal(self, label: str) -> Region:
        """The part of the felt that a medal with this label leaves free."""
        felt, finish = self.course.felt, self.course.spot(0, self.course.length).x
        return felt._replace(width=max(finish - len(label) - 4 - felt.x, 0))
