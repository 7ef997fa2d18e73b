"""Finds puzzles in the standard duel, by playing seeded games until a decision fits.

A seed gives the same puzzle on any machine, so a day's five need neither a network nor a list.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from random import Random

from ai import heuristic, ladder, odds
from ai.accuracy import ABOUT_EQUAL, MISTAKE, ROUNDING, counts
from ai.findings import LESSON, Measure, Puzzle, PuzzleKey
from ai.hints import hint, rated
from ddd_tui.engine import (
    Move,
    Place,
    Player,
    Position,
    Record,
    Seating,
    Step,
    Take,
    apply,
    legal_moves,
    possible_rolls,
)
from ddd_tui.engine.record import HUMAN

_LEAST_MARGIN = MISTAKE + 0.0002  # the table is rounded, and the margin must hold without that
_SOLVER, _RIVAL = 0, 1
_PLAYERS = (Player(HUMAN, "Player 1"), Player("expert", "Expert"))
_RUNG = dict(enumerate(ladder.RUNGS, start=1))


class _Trial:
    """A decision, and how the computer players fare at it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.position, self.best, self.margin = puzzle.record.position, puzzle.best, puzzle.margin
        self.moves = legal_moves(self.position)
        self.wrong = [move for move in self.moves if move not in self.best]
        self.is_open = bool(odds.finishing_numbers(self.position))
        self.placing = isinstance(self.moves[0], Place)

    def solved_by(self, rung: int) -> bool:
        """Whichever way its lot falls."""
        return set(ladder.shortlist(_RUNG[rung], self.position, self.moves)) <= set(self.best)

    def failed_by(self, rung: int) -> bool:
        return ladder.choose(_RUNG[rung], self.position, self.moves) not in self.best

    @property
    def beyond_heuristic(self) -> bool:
        return heuristic.choose(self.position, self.moves) not in self.best

    def parts(self, rung: int) -> bool:
        """Whether that opponent fails it, and the next one does not."""
        return self.failed_by(rung) and self.solved_by(rung + 1)

    def picks(self, own: int) -> bool:
        """Whether it is right to take so many own dice, and there are two of each side's."""
        mine = odds.owned(self.position, _SOLVER, self.position.pool)
        best = self.best[0]
        plenty = min(mine, len(self.position.pool) - mine) >= 2
        return (
            isinstance(best, Take)
            and plenty
            and odds.owned(self.position, _SOLVER, best.colours) == own
        )

    def ends(self, moves: Iterable[Move]) -> list[Position]:
        return [apply(self.position, move) for move in moves]


_Fits = Callable[[_Trial], bool]
_BY_LEVEL: dict[int, _Fits] = {
    1: lambda it: not it.placing and it.failed_by(1) and it.solved_by(3),
    2: lambda it: it.placing and it.failed_by(2) and it.solved_by(4),
    3: lambda it: it.failed_by(4) and it.solved_by(5) and it.margin >= 2 * MISTAKE,
    4: lambda it: it.failed_by(4) and not it.beyond_heuristic and it.margin < 2 * MISTAKE,
    5: lambda it: it.failed_by(4) and it.beyond_heuristic,
}


def _needs_own_dice(it: _Trial) -> bool:
    return it.is_open and it.picks(own=2) and it.parts(1)


def _needs_waiting(it: _Trial) -> bool:
    """Every wrong answer opens the finish to a rival with two dice, and no right one opens it."""
    if not it.placing or it.is_open or any(map(odds.finishing_numbers, it.ends(it.best))):
        return False
    gifts = (
        odds.finishing_numbers(end) and odds.spare(end, _RIVAL) >= 2 for end in it.ends(it.wrong)
    )
    return all(gifts) and it.parts(2)


def _needs_freeing(it: _Trial) -> bool:
    """Only the right answers leave two own dice in the pool, and the finish is alike after all."""
    if not it.placing or len({len(odds.finishing_numbers(end)) for end in it.ends(it.moves)}) > 1:
        return False
    right, wrong = ([odds.spare(end, _SOLVER) for end in it.ends(m)] for m in (it.best, it.wrong))
    return max(wrong) < 2 <= min(right) and it.parts(3)


def _needs_counting(it: _Trial) -> bool:
    return it.placing and it.parts(4) and _gains_home(it, rolls=1)


def _needs_looking_ahead(it: _Trial) -> bool:
    return it.failed_by(5) and _gains_home(it, rolls=2)


def _gains_home(it: _Trial, rolls: int) -> bool:
    """Whether the coach's reason is about who comes home within just so many rolls."""
    gain = hint(it.position).why().gain
    return gain is not None and (gain.measure, gain.rolls) == (Measure.COMES_HOME, rolls)


def _is_a_small_thing(it: _Trial) -> bool:
    return it.picks(own=0) and it.margin < 2 * ABOUT_EQUAL


_LESSONS: dict[int, _Fits] = {
    1: _needs_own_dice,
    2: _needs_waiting,
    3: _needs_freeing,
    4: _needs_counting,
    5: _needs_looking_ahead,
    6: _is_a_small_thing,
}
"""By rung: a position that shows just what the lesson before that opponent says."""
_QUICKER_SEEDS = {PuzzleKey(LESSON, 4): "lesson 4 2"}
"""For a position so rare that its usual seed takes seconds to reach one."""


@lru_cache(maxsize=32)  # on a server, everybody asks for the same ones
def find(key: PuzzleKey) -> Puzzle:
    """Level 1 is a pick that the tutorial solves, and `heuristic` gets level 5 wrong."""
    is_lesson = key.seed == LESSON
    fits = (_LESSONS if is_lesson else _BY_LEVEL)[key.level]
    early = fits is _is_a_small_thing
    least = 1.5 * ABOUT_EQUAL if early else _LEAST_MARGIN
    lots = Random(_QUICKER_SEEDS.get(key, f"{key.seed} {key.level}"))
    puzzles = map(_rated, _decisions(lots, early=early))
    return next(each for each in puzzles if each.margin >= least and fits(_Trial(each)))


def _rated(record: Record) -> Puzzle:
    """The decision with which a record ends, however close it is."""
    choices = rated(record.position)
    best = [each for each in choices if each.chance > choices[0].chance - ROUNDING]
    margin = best[-1].chance - choices[len(best)].chance if choices[len(best) :] else 0.0
    return Puzzle(record, tuple(sorted((each.move for each in best), key=str)), margin)


def _decisions(lots: Random, *, early: bool) -> Iterator[Record]:
    """The solver's, in game after game: once a lane is near home, or if `early` before that."""
    while True:
        seating = Seating.standard(2).rotated(_draw(lots, 2))
        position, steps = Position.opening(seating), list[Step]()
        while not position.places:
            moves = legal_moves(position)
            if position.mover == _SOLVER and _is_worth_rating(position, moves, early):
                yield Record(seating, _PLAYERS, steps=tuple(steps))
            options = possible_rolls(position) or _sound(position, moves)
            steps.append(options[_draw(lots, len(options))])
            position = apply(position, steps[-1])


def _is_worth_rating(position: Position, moves: tuple[Move, ...], early: bool) -> bool:
    """A finish that is there to take is no puzzle."""
    if early == any(position.to_go(lane) <= 2 for lane in position.lanes):
        return False
    homes = filter(None, (odds.comes_home(position, move) for move in moves))
    return counts(position) and len(moves) > 1 and not odds.owned(position, _SOLVER, homes)


def _sound(position: Position, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    if len(moves) == 1 or position.round == 1:
        return moves
    return tuple(ladder.shortlist(_RUNG[3], position, moves))


def _draw(lots: Random, count: int) -> int:
    """Python promises the same numbers in every version for `random` alone."""
    return int(lots.random() * count)
