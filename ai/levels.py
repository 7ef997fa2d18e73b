"""The computer players, by name. Importing this is cheap, and does not import numpy."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ai import beginner, expectimax, expert, files, heuristic, ladder, rng
from ddd_tui.engine import Move, Position, legal_moves

_CHOOSERS: dict[str, Callable[[Position, Sequence[Move]], Move]] = {
    "random": rng.choose,
    "beginner": beginner.choose,
    "heuristic": heuristic.choose,
    "expectimax": expectimax.choose,
    "expert": expert.choose,
}

LEVELS: tuple[str, ...] = tuple(_CHOOSERS)
"""Those of a quick game, from the weakest to the strongest."""

_CHOOSERS |= {rung: partial(ladder.choose, rung) for rung in ladder.RUNGS[:-1]}
_CHOOSERS[ladder.RUNGS[-1]] = expert.choose

BOTS: tuple[str, ...] = tuple(_CHOOSERS)
"""Every computer player: the levels, and then the ladder's opponents."""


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
    return level == "expectimax" or needs_data(level)


def needs_data(level: str) -> bool:
    return _CHOOSERS.get(level) is expert.choose


def data_problem() -> Path | None:
    """The expert's data file that is missing or damaged, if there is one."""
    return files.problem()
