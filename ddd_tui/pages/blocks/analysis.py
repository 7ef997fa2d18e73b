"""The blocks of the table of rolls, and of setting up a position."""

from typing import NamedTuple

from ddd_tui.engine import Colour, Die, Position


class GridCell(NamedTuple):
    dice: tuple[Die, ...]
    figure: str
    """The chance, or when two moves are compared the first one's lead."""
    detail: str
    """The best move in a word or two, or the two chances."""
    brief: str
    """The same in five cells."""
    lead: Die | None
    """The die that the best move puts in front, if either could be or it comes home."""
    shade: int
    """From -2 for much worse than the rest, to 2 for much better."""
    spoken: str


class RollGrid(NamedTuple):
    """Six rows of six. The action `roll` takes a cell's index."""

    headline: str
    about: str
    cells: tuple[GridCell, ...]
    own: frozenset[Colour]
    groups: tuple[str, ...]
    """The same in sentences, by rolls that bring the same."""


class Diagram(NamedTuple):
    """A position that is being set up, and may be impossible. A lane's action is its number."""

    position: Position
    own: frozenset[Colour]
    lines: tuple[str, ...]
    """The same in sentences."""
    lane: int = 0
    """The one that is being changed."""
