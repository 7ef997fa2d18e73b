"""A grid of cells to draw on. Whatever falls outside it is cut off."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from ddd_tui.ui.drawing.row import Row, code_of
from ddd_tui.ui.drawing.text import Span, fit, width_of, wrap
from ddd_tui.ui.look.look import Look

EDGE = "▆"


class Canvas:
    """Cells with a character, a pen and a ground each, and regions that the mouse can point at.

    Pens and grounds are the names of tones, which a `Look` turns into one terminal's colours.
    """

    def __init__(self, width: int, height: int, look: Look, ground: str = "page") -> None:
        self.width = width
        self.height = height
        self.look = look
        self.region = Region(0, 0, width, height)
        blank = Row.blank(width, ground)
        self.rows = [blank.copy() for _ in range(height)]
        self._targets: list[tuple[Region, object]] = []
        self._strips: dict[int, Strip] = {}

    def copy_from(self, other: "Canvas") -> None:
        self.rows = [row.copy() for row in other.rows]

    def fill(self, region: Region, ground: str) -> None:
        x, y, width, height = region.intersection(self.region)
        blank = Row.blank(width, ground)
        for characters, pens, grounds in self.rows[y : y + height]:
            characters[x : x + width], pens[x : x + width], grounds[x : x + width] = blank

    def is_blank(self, region: Region) -> bool:
        x, y, width, height = region.intersection(self.region)
        rows = self.rows[y : y + height]
        return all(cell == " " for characters, _, _ in rows for cell in characters[x : x + width])

    def text(self, x: int, y: int, text: str, pen: str = "text", ground: str | None = None) -> int:
        """Returns the column after the text."""
        cells = text if text.isascii() else _cells(text)
        end = x + len(cells)
        left, right = x, end
        if x < 0 or end > self.width:
            left, right = max(x, 0), min(end, self.width)
            cells = cells[left - x : right - x]
        if 0 <= y < self.height and left < right:
            characters, pens, grounds = self.rows[y]
            characters[left:right] = cells
            pens[left:right] = code_of(pen) * (right - left)
            if ground:
                grounds[left:right] = code_of(ground) * (right - left)
        return end

    def blocks(self, x: int, y: int, text: str, tone: str) -> None:
        """Block characters. Full ones become ground, since many fonts leave gaps between them."""
        self.text(x, y, text, tone)
        if self.look.fine:
            for run in re.finditer("█+", text):
                self.text(x + run.start(), y, " " * len(run[0]), ground=tone)

    def line(self, x: int, y: int, spans: Iterable[Span], right: int | None = None) -> int:
        """Spans one after another, shortened to end by the column `right`."""
        for text, pen, ground, target in spans:
            end = self.text(x, y, fit(text, (right or self.width) - x), pen, ground)
            if target is not None:
                self.target(Region(x, y, end - x, 1), target)
            x = end
        return x

    def centred(self, y: int, *spans: Span, within: Region | None = None) -> None:
        area = within or self.region
        self.line(area.x + max(area.width - width_of(spans), 0) // 2, y, spans, area.right)

    def paragraph(self, region: Region, text: str, pen: str = "text", centre: bool = False) -> int:
        """Wrapped text. Returns the row after it."""
        lines = wrap(text, region.width)
        if 0 < region.height < len(lines):
            last = region.height - 1
            lines[last:] = [" ".join(lines[last:])]
        for y, line in zip(region.line_range, lines, strict=False):
            indent = max(region.width - cell_len(line), 0) // 2 if centre else 0
            self.line(region.x + indent, y, [Span(line, pen)], region.right)
        return region.y + len(lines)

    def ground_at(self, x: int, y: int) -> str | None:
        """What shows in the lower part of a cell, which for the edge of a tile is its pen."""
        if not self.region.contains(x, y):
            return None
        pen, ground = self.rows[y].ink_at(x)
        return pen if self.rows[y].characters[x] == EDGE else ground

    def target(self, region: Region, target: object) -> None:
        """Give a region a meaning for the mouse. Later targets lie on top."""
        self._targets.append((region, target))

    def target_at(self, x: int, y: int) -> object:
        return next((t for region, t in reversed(self._targets) if region.contains(x, y)), None)

    def region_of(self, target: object) -> Region | None:
        """Where a target was drawn, if it was."""
        return next((region for region, each in self._targets if each == target), None)

    def changes_from(self, old: "Canvas") -> list[int]:
        """The rows that differ. The others take over the strips that were made of them."""
        changed = [y for y, row in enumerate(self.rows) if row != old.rows[y]]
        self._strips = {y: strip for y, strip in old._strips.items() if y not in changed}
        return changed

    def strip(self, y: int) -> Strip:
        """A row as Textual wants it. Ask only when the drawing is done."""
        if y not in self._strips:
            self._strips[y] = self._make_strip(y)
        return self._strips[y]

    def _make_strip(self, y: int) -> Strip:
        look, row = self.look, self.rows[y]
        segments = [Segment(look.characters(text), look.style(*ink)) for text, *ink in row.runs()]
        if row.has_wide_letters:  # half of one may have been drawn over
            return Strip(segments).adjust_cell_length(self.width)
        return _KeptStrip(segments, self.width)


class _KeptStrip(Strip):
    """A `Strip` that is divided into one part caches itself, which only the collector can undo."""

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        within = [cut for cut in cuts if cut <= self.cell_length]
        return [self] if within == [self.cell_length] else super().divide(within)


@lru_cache(maxsize=2048)
def _cells(text: str) -> tuple[str, ...]:
    """One entry a cell: a wide letter is followed by an empty one."""
    cells: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        cells += [text[start:end], *[""] * (width - 1)][:width]
    return tuple(cells)
