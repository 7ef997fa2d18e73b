"""Training repeats, and learns."""

import numpy as np

from ai.evaluation import duel
from ai.evaluation.network import pack
from ai.evaluation.races import WIN, Races
from scripts.train.learn import train
from tests.ai.games import DUEL, turn_starts


def test_a_short_training_repeats_and_comes_nearer_to_the_solved_duel(monkeypatch):
    monkeypatch.setattr("scripts.train.learn.GAMES_AT_ONCE", 8)
    monkeypatch.setattr("scripts.train.learn.SAMPLES", 2)
    network = train(sides=2, turns=2400, seed=1)
    assert pack([train(2, 150, seed=1)]) == pack([train(2, 150, seed=1)])

    races = [Races.of([at]) for seed in range(8) for at in turn_starts(DUEL, seed) if not at.places]
    exact = np.array([duel.evaluate(race)[WIN, 0, 0] for race in races])
    learned = np.array([network.evaluate(race)[WIN, 0, 0] for race in races])
    assert np.abs(learned - exact).mean() < 0.6 * np.abs(0.5 - exact).mean()
