"""The computer players, by name. Importing this is cheap, and does not import numpy."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ai import beginner, expectimax, expert, files, heuristic, rng
from ddd_tui.engine import Move, Position, legal_moves

_CHOOSERS: dict[str, Callable[[Position, Sequence[Move]], Move]] = {
    "random": rng.choose,
    "beginner": beginner.choose,
    "heuristic": heuristic.choose,
    "expectimax": expectimax.choose,
    "expert": expert.choose,
}

LEVELS: tuple[str, ...] = tuple(_CHOOSERS)
"""From the weakest to the strongest."""


def choose(level: str, position: Position) -> Move:
    """The level's move for the side to move. The same position always gets the same answer."""
    if level not in _CHOOSERS:
        raise ValueError(f"unknown level {level!r}")
    moves = legal_moves(position)
    if not moves:
        raise ValueError("there is no move to choose")
    if len(moves) == 1 or position.round == 1:  # the start spaces are all alike
        return moves[0]
    return _CHOOSERS[level](position, moves)


def thinks_long(level: str) -> bool:
    """Whether the level takes long enough to need a worker process."""
    return level in ("expectimax", "expert")


def data_problem() -> Path | None:
    """The expert's data file that is missing or damaged, if there is one."""
    return files.problem()
