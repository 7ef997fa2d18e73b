"""Runs of styled text, measured in terminal cells."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from ddd_tui.pages.blocks.common import Phrase


class Span(NamedTuple):
    """A run of plain text, never markup. Without a ground it keeps what is behind it."""

    text: str
    pen: str = "text"
    ground: str | None = None
    target: object = None
    """What a click on it means."""


Line = tuple[Span, ...]


def span_of(phrase: Phrase) -> Span:
    return Span(phrase.text, f"{phrase.tone} bold" if phrase.strong else phrase.tone)


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def fit(text: str, width: int) -> str:
    """The text, ending in an ellipsis if it had to be cut."""
    if 2 * len(text) <= width or cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def pad(text: str, width: int) -> str:
    return set_cell_size(fit(text, width), width)


def wrap(text: str, width: int) -> list[str]:
    """Lines broken between words. `textwrap` would miscount wide letters."""
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2))
    return lines


def wrap_evenly(text: str, width: int) -> list[str]:
    """As many lines as `wrap` gives, but of like length, so that the last is no lone word."""
    lines, longest_word = wrap(text, width), max(map(cell_len, text.split()), default=0)
    while len(lines) > 1 and (width := max(map(cell_len, lines)) - 1) >= max(longest_word, 2):
        if len(narrower := wrap(text, width)) > len(lines):
            break
        lines = narrower
    return lines


def spread(left: Line, right: Line, width: int) -> list[Line]:
    """One part at each edge: on one line if they fit, or else on two."""
    gap = width - width_of((*left, *right))
    if gap > 0:
        return [(*left, Span(" " * gap), *right)]
    return [left, (Span(" " * (width - width_of(right))), *right)]
