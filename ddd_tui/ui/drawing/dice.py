"""Dice at every size, from two cells to eleven by five."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from ddd_tui.engine import Colour, Die
from ddd_tui.ui.drawing.canvas import EDGE, Canvas
from ddd_tui.ui.drawing.text import Line, Span

OWN = "★"
SMALL = Size(4, 1)
LARGE = Size(7, 3)
HUGE = Size(11, 5)

# The places of the pips, counted across a grid of three by three.
_PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


class Face(NamedTuple):
    """How a die is to be shown. One that is not rolled has the number 0."""

    colour: Colour
    number: int = 0
    own: bool = False
    ghost: bool = False
    tight: bool = False
    """Whether the row above it is not its own, so that its star has to go in its corner."""

    @classmethod
    def of(cls, die: Die, own: frozenset[Colour] = frozenset(), ghost: bool = False) -> "Face":
        return cls(die.colour, die.number, die.colour in own, ghost)

    @property
    def ground(self) -> str:
        return f"{self.colour}.ghost" if self.ghost else self.colour

    @property
    def pen(self) -> str:
        return f"{self.colour}.glow" if self.ghost else f"{self.colour}.pip"


@lru_cache(maxsize=4096)
def chip(face: Face, width: int = SMALL.width, target: object = None) -> Line:
    """A die on one line. The letter is small and the number bold, since `O6` reads as "06"."""
    body = [(face.colour.lower(), face.pen), (str(face.number), f"{face.pen} bold")]
    if not face.number:
        body = [(face.colour.value, f"{face.pen} bold")]
    room = width - len(body)
    if face.own and room < 1:
        body = [(text.upper(), f"{pen} underline") for text, pen in body]
    before = "(" if face.ghost and room > 1 else OWN * face.own
    after = ")" if face.ghost and room > 1 else ""
    left, right = before.rjust((room + 1) // 2) if room > 0 else "", after.ljust(room // 2)
    parts = [(left, face.pen), *body, (right, face.pen)]
    return tuple(Span(text, pen, face.ground, target) for text, pen in parts if text)


def chips(dice: tuple[Die, ...], own: frozenset[Colour]) -> Line:
    return tuple(span for die in dice for span in chip(Face.of(die, own)))


def markers(colours: tuple[Colour, ...]) -> Line:
    """Colours without numbers, as they stand beside a name."""
    return tuple(span for colour in colours for span in chip(Face(colour), 3))


def draw_die(canvas: Canvas, x: int, y: int, size: Size, face: Face, seam: bool = False) -> None:
    """`seam` draws the line that joins it to the next die of a domino."""
    width, height = size
    if height < LARGE.height:
        canvas.line(x, y, chip(face, width), x + width)
        if height == 2 and canvas.look.fine:  # half a cell above and half below
            canvas.text(x, y - 1, "▄" * width, face.ground)
            canvas.text(x, y + 1, "▀" * width, face.ground)
        return
    region = Region(x, y, width, height)
    canvas.fill(region, face.ground)
    if face.ghost and not canvas.look.fine:
        _outline(canvas, region, face.pen)
    _marks(canvas, region, face)
    if seam and width >= LARGE.width and not face.ghost:
        for row in region.line_range:
            canvas.text(region.right - 1, row, "▕", f"{face.colour}.edge")
    if not face.ghost:
        draw_edge(canvas, x, region.bottom, width, f"{face.colour}.edge")


def draw_tile(canvas: Canvas, x: int, y: int, size: Size, face: Face, seam: bool = False) -> None:
    """A die of two rows, with its number over its letter. It can be as slim as two cells."""
    width, bold = size.width, f"{face.pen} bold"
    canvas.fill(Region(x, y, *size), face.ground)
    middle, letter_row = x + width // 2, y + bool(face.number)
    if face.number:
        canvas.text(middle, y, str(face.number), bold)
        canvas.text(middle, letter_row, face.colour.lower(), face.pen)
    else:
        canvas.text(middle, y, face.colour.value, bold)
    canvas.text(middle - 1, letter_row, OWN * face.own, face.pen)
    if face.ghost and not canvas.look.fine:
        canvas.text(middle - 1, y, "(", face.pen)
        canvas.text(middle + 1, y, ")" * (width > 2), face.pen)
    elif seam and width > 2 and canvas.look.fine and not face.ghost:
        for row in (y, y + 1):
            canvas.text(x + width - 1, row, "▕", f"{face.colour}.edge")


def draw_edge(canvas: Canvas, x: int, y: int, width: int, tone: str) -> None:
    """The thickness under a tile: the top quarter of a row."""
    if canvas.look.fine:
        for column in range(x, x + width):
            if behind := canvas.ground_at(column, y):
                canvas.text(column, y, EDGE, behind, tone)


def _marks(canvas: Canvas, region: Region, face: Face) -> None:
    x, y, width, height = region
    middle, bold = x + (width - 1) // 2, f"{face.pen} bold"
    if not face.number:
        canvas.text(middle, y + height // 2, face.colour.value, bold)
        canvas.text(middle, y, OWN * face.own, face.pen)
        return
    letter = f"{bold} underline" if face.own else face.pen
    canvas.text(middle, region.bottom - 1, face.colour.value, letter)
    if face.own and face.tight:
        canvas.text(x, y, OWN, face.pen)
    elif face.own:  # above the die: among the pips, a star would pass for one
        canvas.text(middle, y - 1, OWN, face.colour, canvas.ground_at(middle, y - 1))
    if width < 5:
        canvas.text(middle, y + height // 2, str(face.number), bold)
        return
    across = 3 if width >= HUGE.width else 2 if width >= LARGE.width else 1
    for place in _PIPS[face.number]:
        row, column = divmod(place, 3)
        pip = "○" if face.ghost else "●"
        canvas.text(middle + (column - 1) * across, y + height // 2 + row - 1, pip, face.pen)


def _outline(canvas: Canvas, region: Region, pen: str) -> None:
    for row in region.line_range:
        canvas.text(region.x, row, "(", pen)
        canvas.text(region.right - 1, row, ")", pen)
