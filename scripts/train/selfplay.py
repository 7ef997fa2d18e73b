"""Games of an evaluation against itself, many at a time, all on the same turn."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ai.evaluation.races import NEXT_PLACE, NOBODY, Evaluate, Indices, Outlooks, Races
from ai.evaluation.turn import ROLLS, TurnTree
from ddd_tui.engine import Position, Seating, Start, apply, possible_rolls
from ddd_tui.engine.position import PLACES


class Played(NamedTuple):
    """One turn of every game that is still running."""

    games: Indices
    races: Races
    expected: Outlooks
    """The outlook before the turn, from looking through all its picks and rolls."""
    reached: Outlooks
    """The evaluation of where the turn did end."""
    carries: np.ndarray
    """By prize and game: whether what happens later still says something about `expected`."""


def play(
    seating: Seating,
    length: int,
    count: int,
    evaluate: Evaluate,
    dice: np.random.Generator,
    whims: float = 0.0,
) -> Iterator[Played]:
    """Play games from round 2 to the end, with that share of the decisions made at random."""
    races = Races.of([_after_round_one(seating, length, dice) for _ in range(count)])
    games = np.arange(count)
    while len(games):
        turn = TurnTree(races, evaluate)
        best_pick, expected = turn.best_picks()
        bounds = np.searchsorted(turn.race, np.arange(races.size + 1))
        any_pick = dice.integers(bounds[:-1], bounds[1:])
        pick = np.where(dice.random(races.size) < whims, any_pick, best_pick)

        roll = dice.integers(ROLLS, size=races.size)
        options, best_end = turn.options[pick, roll], turn.best_end[pick, roll]
        places = options < turn.ends.size - races.size
        any_end = options[np.arange(races.size), (dice.random(options.shape) * places).argmax(1)]
        end = np.where(dice.random(races.size) < whims, any_end, best_end)

        carries = np.tile((pick == best_pick) & (end == best_end), (2, 1))
        carries[NEXT_PLACE] &= turn.home[end] == NOBODY
        yield Played(games, races, expected, turn.outlooks[:, :, end], carries)

        running = turn.ends.places[end] < PLACES
        games, races = games[running], turn.ends.select(end[running])


def _after_round_one(seating: Seating, length: int, dice: np.random.Generator) -> Position:
    position = Position.opening(seating, length)
    for lane in range(1, len(seating.order) + 1):
        rolls = possible_rolls(position)
        roll = rolls[dice.integers(len(rolls))]
        position = apply(apply(position, roll), Start(roll.dice[0], lane))
    return position
