"""The ladder's six opponents. Each knows one lesson more than the last, and is blind to the rest.

A lesson scores a move. An opponent keeps the moves that its most important lesson scores best,
then those that the next one does, and draws lots among what is left.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from ai import heuristic, odds
from ai.rng import rng_for
from ddd_tui.engine import Move, Place, Position, Take, apply

Lesson = Callable[[Position, Move], float]

RUNGS = ("ladder1", "ladder2", "ladder3", "ladder4", "ladder5", "ladder6")
"""From the weakest. The last one plays as `expert` does."""
ACCURACIES = dict(zip(RUNGS, (35, 75, 86, 95, 98, 100), strict=True))
"""What each is said to have in the standard duel. `scripts/bench_ladder.py` measures it."""

_scorer = lru_cache(maxsize=1)(heuristic.scorer)


def _take_the_finish(position: Position, move: Move) -> float:
    """Bring your own die home, and no other, least of all a player's."""
    if (home := odds.comes_home(position, move)) is None:
        return 0
    if position.seating.seat_of(home) == position.mover:
        return 1
    return -1 if position.seating.owner(home) is None else -2


def _roll_your_own(position: Position, move: Move) -> float:
    """Your own dice are for the finish: roll them once it is open, and never two before that."""
    if not isinstance(move, Take):
        return 0
    own = odds.owned(position, position.mover, move.colours)
    return own if odds.finishing_numbers(position) else -(own == 2)


def _wait_for_the_finish(position: Position, move: Move) -> float:
    """Until then spend the others' dice, and open it to no player who has a die to roll."""
    if isinstance(move, Take):
        return -odds.owned(position, position.mover, move.colours)
    after = apply(position, move)
    return -len(odds.finishing_numbers(after)) if odds.spare(after, after.mover) else 0


def _free_your_dice(position: Position, move: Move) -> float:
    """Play where your own dice go back to the pool."""
    return odds.spare(apply(position, move), position.mover) if isinstance(move, Place) else 0


def _count_the_odds(position: Position, move: Move) -> float:
    """Weigh everybody's odds of finishing against each other, as they stand after this turn."""
    return round(_scorer(position)(move), 9)


_TUTORIAL = (_take_the_finish, _roll_your_own, _wait_for_the_finish, _free_your_dice)
_KNOWN: dict[str, Sequence[Lesson]] = {
    **{rung: _TUTORIAL[:known] for known, rung in enumerate(RUNGS[:4], start=1)},
    RUNGS[4]: (_take_the_finish, _count_the_odds, *_TUTORIAL[1:]),
}


def shortlist(rung: str, position: Position, moves: Sequence[Move]) -> list[Move]:
    """The moves between which one of the first five opponents can only guess."""
    scores = [tuple(lesson(position, move) for lesson in _KNOWN[rung]) for move in moves]
    best = max(scores)
    return [move for move, score in zip(moves, scores, strict=True) if score == best]


def choose(rung: str, position: Position, moves: Sequence[Move]) -> Move:
    return rng_for(position).choice(shortlist(rung, position, moves))
