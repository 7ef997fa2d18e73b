"""The learned evaluation."""

import numpy as np
import pytest

from ai import files
from ai.evaluation import duel, network
from ai.evaluation.features import features
from ai.evaluation.races import WIN, Races
from tests.ai.games import DUEL, SEATINGS, name, turn_starts


@pytest.mark.parametrize("seating", SEATINGS, ids=name)
def test_lane_order_and_the_names_of_numbers_do_not_count(seating):
    for position in list(turn_starts(seating, 14, length=24))[::5]:
        races = Races.of([position])
        renamed = np.array([0, 4, 6, 1, 3, 2, 5], np.int8)[races.number[::-1]]
        other = races._replace(to_go=races.to_go[::-1], number=renamed, held=races.held[::-1])
        assert np.array_equal(features(races), features(other))
        assert features(races).min() >= 0  # no count has overflowed


def test_self_play_has_come_close_to_the_solved_duel():
    duels = [at for seed in range(8) for at in turn_starts(DUEL, seed) if not at.places]
    races = [Races.of([position]) for position in duels]
    misses = [(network.evaluate(race) - duel.evaluate(race))[WIN, 0, 0] for race in races]
    assert np.abs(misses).mean() < 0.005


def test_the_networks_fill_their_file_exactly():
    data = files.read(files.NETWORKS)
    assert network.pack(network.unpack(data).values()) == data
