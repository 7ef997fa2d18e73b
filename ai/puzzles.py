"""Finds puzzles in the standard duel, by playing seeded games until a decision fits.

A seed gives the same puzzle on any machine, so a day's five need neither a network nor a list.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from random import Random

from ai import heuristic, ladder, odds
from ai.accuracy import MISTAKE, ROUNDING, counts
from ai.findings import LESSON, Puzzle, PuzzleKey
from ai.hints import rated
from ddd_tui.engine import (
    Move,
    Place,
    Player,
    Position,
    Record,
    Seating,
    Step,
    apply,
    legal_moves,
    possible_rolls,
)
from ddd_tui.engine.record import HUMAN

_LEAST_MARGIN = MISTAKE + 0.0002  # the table is rounded, and the margin must hold without that
_SOLVER = 0
_PLAYERS = (Player(HUMAN, "Player 1"), Player("expert", "Expert"))
_RUNG = dict(enumerate(ladder.RUNGS, start=1))


class _Trial:
    """A decision, and how the computer players fare at it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.position, self.best, self.margin = puzzle.record.position, puzzle.best, puzzle.margin
        self.moves = legal_moves(self.position)
        self.placing = isinstance(self.moves[0], Place)

    def solved_by(self, rung: int) -> bool:
        """Whichever way its lot falls."""
        return set(ladder.shortlist(_RUNG[rung], self.position, self.moves)) <= set(self.best)

    def failed_by(self, rung: int) -> bool:
        return ladder.choose(_RUNG[rung], self.position, self.moves) not in self.best

    @property
    def beyond_heuristic(self) -> bool:
        return heuristic.choose(self.position, self.moves) not in self.best


_Fits = Callable[[_Trial], bool]
_BY_LEVEL: dict[int, _Fits] = {
    1: lambda it: not it.placing and it.failed_by(1) and it.solved_by(3),
    2: lambda it: it.placing and it.failed_by(2) and it.solved_by(4),
    3: lambda it: it.failed_by(4) and it.solved_by(5) and it.margin >= 2 * MISTAKE,
    4: lambda it: it.failed_by(4) and not it.beyond_heuristic and it.margin < 2 * MISTAKE,
    5: lambda it: it.failed_by(4) and it.beyond_heuristic,
}


@lru_cache(maxsize=32)  # on a server, everybody asks for the same ones
def find(key: PuzzleKey) -> Puzzle:
    """Level 1 is a pick that the tutorial solves, and `heuristic` gets level 5 wrong."""
    fits = partial(_teaches, key.level) if key.seed == LESSON else _BY_LEVEL[key.level]
    puzzles = map(_rated, _decisions(Random(f"{key.seed} {key.level}")))
    return next(each for each in puzzles if each.margin >= _LEAST_MARGIN and fits(_Trial(each)))


def _teaches(rung: int, it: _Trial) -> bool:
    """Whether that opponent fails it, and the next one does not. The last fails nothing."""
    if rung >= len(_RUNG) - 1:
        return it.failed_by(len(_RUNG) - 1)
    return it.failed_by(rung) and it.solved_by(rung + 1) and it.margin >= 2 * MISTAKE


def _rated(record: Record) -> Puzzle:
    """The decision with which a record ends, however close it is."""
    choices = rated(record.position)
    best = [each for each in choices if each.chance > choices[0].chance - ROUNDING]
    margin = best[-1].chance - choices[len(best)].chance if choices[len(best) :] else 0.0
    return Puzzle(record, tuple(sorted((each.move for each in best), key=str)), margin)


def _decisions(lots: Random) -> Iterator[Record]:
    """The solver's, in game after game, from when a lane is near home until somebody is."""
    while True:
        seating = Seating.standard(2).rotated(_draw(lots, 2))
        position, steps = Position.opening(seating), list[Step]()
        while not position.places:
            moves = legal_moves(position)
            if position.mover == _SOLVER and _is_worth_rating(position, moves):
                yield Record(seating, _PLAYERS, steps=tuple(steps))
            options = possible_rolls(position) or _sound(position, moves)
            steps.append(options[_draw(lots, len(options))])
            position = apply(position, steps[-1])


def _is_worth_rating(position: Position, moves: tuple[Move, ...]) -> bool:
    """Early choices are too close, and a finish that is there to take is no puzzle."""
    near = any(position.to_go(lane) <= 2 for lane in position.lanes)
    homes = filter(None, (odds.comes_home(position, move) for move in moves))
    return counts(position) and len(moves) > 1 and near and not odds.owned(position, _SOLVER, homes)


def _sound(position: Position, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    if len(moves) == 1 or position.round == 1:
        return moves
    return tuple(ladder.shortlist(_RUNG[3], position, moves))


def _draw(lots: Random, count: int) -> int:
    """Python promises the same numbers in every version for `random` alone."""
    return int(lots.random() * count)
