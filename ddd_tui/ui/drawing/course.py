"""The empty board: where each lane and space lies, and the felt beneath them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import HUGE, LARGE, SMALL
from ddd_tui.ui.look.look import Look

MARGIN = 3  # for the cursor and the lane's number
_PIPPED = 5  # the least width of a die with pips


class Labels(NamedTuple):
    """The words over a course."""

    start: str
    finish: str
    to_go: tuple[str, ...]
    """One for each stripe but the last, from the start on."""


@dataclass(frozen=True)
class Course:
    """A board of so many lanes that fills `area`. The top row is for the labels."""

    area: Region
    length: int
    lanes: int
    small: bool = False
    """On a small screen no row is spare, and a die may be a little wider than its space."""

    @cached_property
    def felt(self) -> Region:
        return self.area.shrink((1, 0, 0, MARGIN))

    @cached_property
    def pitch(self) -> int:
        if self.small:
            return max((self.felt.height + 1) // self.lanes, 1)
        spaced = 2 if self.felt.height >= 2 * self.lanes - 1 else 1
        return max((self.felt.height - 1) // self.lanes, spaced)

    @cached_property
    def die(self) -> Size:
        room = max(self.felt.width // (self.length + 1), 2)
        if self.small and (room < _PIPPED or self.pitch <= LARGE.height):
            width = max(round(self.felt.width / (self.length + 1)), 2)
            return Size(min(width, SMALL.width), 2 if self.pitch > 2 else 1)
        if self.pitch > HUGE.height and room >= HUGE.width:
            return HUGE
        if self.pitch > LARGE.height:
            return Size(min(room - (room == 6), LARGE.width), LARGE.height)
        if self.pitch == 3:
            return Size(min(room, 6) // 2 * 2, 2)
        return Size(min(room, SMALL.width), 1)

    @property
    def tiled(self) -> bool:
        """Whether a die fills two rows, of which the lane's middle one is the upper."""
        return self.small and self.die.height == 2

    @property
    def tight(self) -> bool:
        """Whether the row above a die is right under the dice of the lane above."""
        return self.pitch <= self.die.height + 1

    def column(self, space: int) -> int:
        """Where a space begins. The spaces share out the whole width."""
        return self.felt.x + space * self.felt.width // (self.length + 1)

    def band(self, first: int, last: int) -> Region:
        left = self.column(first)
        return Region(left, self.felt.y, self.column(last + 1) - left, self.felt.height)

    @property
    def flag(self) -> Region:
        finish = self.band(self.length, self.length)
        return finish._replace(width=min(finish.width, self.die.width + 4))

    def row(self, lane: int) -> int:
        """The middle row of a lane, counted from 0."""
        spare = self.felt.height - 1 - (self.lanes - 1) * self.pitch
        return self.felt.y + (spare - self.tiled) // 2 + lane * self.pitch

    def lane(self, lane: int) -> Region:
        top = self.row(lane) - (self.pitch - self.tiled) // 2
        return Region(self.area.x, top, self.area.width, self.pitch)

    def spot(self, lane: int, space: int) -> Offset:
        """Where a die stands. The two of a placement meet in the middle of their stripe."""
        width, height = self.die
        if space == 0:
            x = max((self.column(0) + self.column(1) - width) // 2, self.felt.x)
        elif space % 2:  # with room behind it for the dice that it follows
            x = max(self.column(space + 1) - width, self.felt.x + min(space, 2) * width)
        else:
            x = self.column(space)
        return Offset(x, self.row(lane) - (height - 1) // 2)


@lru_cache(maxsize=32)
def empty_board(size: Size, look: Look, course: Course, labels: Labels) -> Canvas:
    """Shared between frames and between players: copy it before drawing on it."""
    canvas = Canvas(*size, look)
    draw_course(canvas, course, labels)
    return canvas


def draw_course(canvas: Canvas, course: Course, labels: Labels) -> None:
    above = (int(course.small), 0, 0, 0)  # the labels' row stands in for a margin of felt
    canvas.fill(course.band(0, 0).grow(above), "start")
    for index, space in enumerate(range(1, course.length, 2)):
        stripe = course.band(space, space + 1)
        canvas.fill(stripe.grow(above), "felt" if index % 2 else "stripe")
        if not canvas.look.striped and course.die.width > 2:
            for y in stripe.line_range:
                canvas.text(stripe.x, y, "┊", "spot")
    for lane in range(0 if course.small and canvas.look.striped else course.lanes):
        for space in range(course.length):
            x = course.spot(lane, space).x + course.die.width // 2
            canvas.text(x, course.row(lane), "·", "spot")
    canvas.fill(course.band(course.length, course.length).grow(above), "start")
    draw_flag(canvas, course.flag)
    _draw_labels(canvas, course, labels)


def draw_flag(canvas: Canvas, region: Region) -> None:
    for y in region.line_range:
        squares = "▀▄" if canvas.look.unicode or y % 2 else "▄▀"
        canvas.text(region.x, y, (squares * region.width)[: region.width], "flag", "on_metal")


def _draw_labels(canvas: Canvas, course: Course, labels: Labels) -> None:
    y, felt = course.area.y, course.felt
    stripes = [course.band(space, space + 1) for space in range(1, course.length - 1, 2)]
    wordy = all(cell_len(label) + 2 < stripes[0].width for label in labels.to_go)
    finish = course.flag.right - cell_len(labels.finish)
    for index, (stripe, label) in enumerate(zip(stripes, labels.to_go, strict=True)):
        text = label if wordy else str(len(stripes) - index)
        x = stripe.x + (stripe.width - cell_len(text)) // 2
        canvas.text(x, y, text if x + cell_len(text) < finish or not course.small else "", "dim")
    start = max(min(felt.x, course.column(1) - cell_len(labels.start)), course.area.x)
    if felt.x + cell_len(labels.start) <= course.column(1) or not course.small:
        canvas.text(start, y, labels.start, "dim")
    canvas.text(finish, y, labels.finish, "accent")
