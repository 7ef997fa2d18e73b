"""A turn of arrays agrees with the engine."""

import numpy as np
import pytest

from ai.evaluation import network
from ai.evaluation.races import NOBODY, Races, judge
from ai.evaluation.turn import TurnTree
from ai.race import sides
from ddd_tui.engine import Phase, apply, legal_moves, possible_rolls
from tests.ai.games import SEATINGS, name, positions, turn_starts

every_seating = pytest.mark.parametrize("seating", SEATINGS, ids=name)


def engines_best(position):
    """The mover's best worth among the engine's placements."""
    ends = [apply(position, move) for move in legal_moves(position)]
    homes = [sides(position, end.places[len(position.places) :]) or (NOBODY,) for end in ends]
    outlooks = judge(Races.of(ends), np.array(homes, np.int8)[:, 0], network.evaluate)
    return outlooks[Races.of([position]).aim[0], position.mover].max()


@every_seating
def test_each_roll_ends_in_the_best_of_the_engines_moves(seating):
    every = list(positions(seating, 13, Phase.ROLL))
    for position in every[::9] + every[-1:]:
        hand = tuple(side for colour in position.hand for side in sides(position, [colour]))
        races = Races.of([position])
        found = TurnTree(races, network.evaluate, hand).by_roll()[races.aim[0], position.mover, 0]
        expected = [engines_best(apply(position, roll)) for roll in possible_rolls(position)]
        assert found == pytest.approx(expected, abs=1e-5)


@every_seating
def test_the_picks_are_those_that_the_engine_allows(seating):
    for position in list(turn_starts(seating, 13))[::3]:
        picks = [take.colours for take in legal_moves(position)] or [position.hand]
        hands = TurnTree(Races.of([position]), network.evaluate).hands.T.tolist()
        assert [*map(tuple, hands)] == sorted({sides(position, pick) for pick in picks})


@every_seating
def test_races_side_by_side_get_what_each_gets_alone(seating):
    together = [list(turn_starts(seating, seed))[18] for seed in range(4)]
    _, outlooks = TurnTree(Races.of(together), network.evaluate).best_picks()
    alone = [
        TurnTree(Races.of([position]), network.evaluate).best_picks()[1] for position in together
    ]
    assert outlooks == pytest.approx(np.concatenate(alone, axis=2), abs=1e-5)
