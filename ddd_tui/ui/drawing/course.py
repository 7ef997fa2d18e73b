"""The empty board: where each lane and space lies, and the felt beneath them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.dice import HUGE, LARGE, SMALL
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.look.look import Look

MARGIN = 3  # for the cursor and the lane's number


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

    @cached_property
    def felt(self) -> Region:
        return self.area.shrink((1, 0, 0, MARGIN))

    @cached_property
    def pitch(self) -> int:
        spaced = 2 if self.felt.height >= 2 * self.lanes - 1 else 1
        return max((self.felt.height - 1) // self.lanes, spaced)

    @cached_property
    def die(self) -> Size:
        room = max(self.felt.width // (self.length + 1), 2)
        if self.pitch > HUGE.height and room >= HUGE.width:
            return HUGE
        if self.pitch > LARGE.height:
            return Size(min(room - (room == 6), LARGE.width), LARGE.height)
        if self.pitch == 3:
            return Size(min(room, 6) // 2 * 2, 2)
        return Size(min(room, SMALL.width), 1)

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
        return self.felt.y + spare // 2 + lane * self.pitch

    def lane(self, lane: int) -> Region:
        return Region(self.area.x, self.row(lane) - self.pitch // 2, self.area.width, self.pitch)

    def spot(self, lane: int, space: int) -> Offset:
        """Where a die stands. The two of a placement meet in the middle of their stripe."""
        width, height = self.die
        if space == 0:
            x = (self.column(0) + self.column(1) - width) // 2
        else:
            x = self.column(space + 1) - width if space % 2 else self.column(space)
        return Offset(x, self.row(lane) - (height - 1) // 2)


@lru_cache(maxsize=32)
def empty_board(size: Size, look: Look, course: Course, labels: Labels) -> Canvas:
    """Shared between frames and between players: copy it before drawing on it."""
    canvas = Canvas(*size, look)
    draw_course(canvas, course, labels)
    return canvas


def draw_course(canvas: Canvas, course: Course, labels: Labels) -> None:
    canvas.fill(course.band(0, 0), "start")
    for index, space in enumerate(range(1, course.length, 2)):
        stripe = course.band(space, space + 1)
        canvas.fill(stripe, "felt" if index % 2 else "stripe")
        if not canvas.look.striped and course.die.width > 2:
            for y in stripe.line_range:
                canvas.text(stripe.x, y, "┊", "spot")
    for lane in range(course.lanes):
        for space in range(course.length):
            x = course.spot(lane, space).x + course.die.width // 2
            canvas.text(x, course.row(lane), "·", "spot")
    canvas.fill(course.band(course.length, course.length), "start")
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
    for index, (stripe, label) in enumerate(zip(stripes, labels.to_go, strict=True)):
        canvas.centred(y, Span(label if wordy else str(len(stripes) - index), "dim"), within=stripe)
    start = max(min(felt.x, course.column(1) - cell_len(labels.start)), course.area.x)
    canvas.text(start, y, labels.start, "dim")
    canvas.text(course.flag.right - cell_len(labels.finish), y, labels.finish, "accent")
