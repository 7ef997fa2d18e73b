"""A grid of cells to draw on. Whatever falls outside it is cut off."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from ddd_tui.ui.drawing.text import Span, fit, width_of, wrap
from ddd_tui.ui.look.look import Look

EDGE = "▆"


class Row(NamedTuple):
    """Parallel lists, so that drawing is slice assignment and comparing two rows is cheap."""

    characters: list[str]
    pens: list[str]
    grounds: list[str]


class Canvas:
    def __init__(self, width: int, height: int, look: Look, ground: str = "page") -> None:
        self.width = width
        self.height = height
        self.look = look
        self.region = Region(0, 0, width, height)
        self.rows = [Row([" "] * width, ["text"] * width, [ground] * width) for _ in range(height)]
        self._targets: list[tuple[Region, object]] = []
        self._strips: dict[int, Strip] = {}

    def copy_from(self, other: "Canvas") -> None:
        self.rows = [Row(*map(list, row)) for row in other.rows]

    def fill(self, region: Region, ground: str) -> None:
        x, y, width, height = region.intersection(self.region)
        for characters, pens, grounds in self.rows[y : y + height]:
            characters[x : x + width] = " " * width
            pens[x : x + width] = ["text"] * width
            grounds[x : x + width] = [ground] * width

    def text(self, x: int, y: int, text: str, pen: str = "text", ground: str | None = None) -> int:
        """Returns the column after the text."""
        cells = _cells(text)
        left, right = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and left < right:
            row = self.rows[y]
            row.characters[left:right] = cells[left - x : right - x]
            row.pens[left:right] = [pen] * (right - left)
            if ground:
                row.grounds[left:right] = [ground] * (right - left)
        return x + len(cells)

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
        row = self.rows[y]
        return row.pens[x] if row.characters[x] == EDGE else row.grounds[x]

    def target(self, region: Region, target: object) -> None:
        """Give a region a meaning for the mouse. Later targets lie on top."""
        self._targets.append((region, target))

    def target_at(self, x: int, y: int) -> object:
        return next((t for region, t in reversed(self._targets) if region.contains(x, y)), None)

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
        characters, pens, grounds = self.rows[y]
        look, segments, x = self.look, [], 0
        for ink, run in groupby(zip(pens, grounds, strict=True)):
            end = x + len(list(run))
            segments.append(Segment(look.characters("".join(characters[x:end])), look.style(*ink)))
            x = end
        if "" in characters:  # half of a wide letter may have been drawn over
            return Strip(segments).adjust_cell_length(self.width)
        return Strip(segments, self.width)


def _cells(text: str) -> list[str] | str:
    """One entry a cell: a wide letter is followed by an empty one."""
    if text.isascii() or all(map(_is_narrow, set(text))):
        return text
    cells: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        cells += [text[start:end], *[""] * (width - 1)][:width]
    return cells


def _is_narrow(character: str) -> bool:
    return cell_len(character) == 1
