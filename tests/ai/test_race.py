"""The compact race agrees with the engine."""

import pytest

from ai.race import RaceState, lane_index, sides
from ddd_tui.engine import Pass, Phase, apply, legal_moves, possible_rolls
from tests.ai.games import PHANTOMS, SEATINGS, board, name, positions, turn_starts

every_seating = pytest.mark.parametrize("seating", SEATINGS, ids=name)


@every_seating
def test_the_hands_are_those_that_the_engine_allows(seating):
    for position in turn_starts(seating, seed=1):
        picks = [take.colours for take in legal_moves(position)] or [position.hand]
        assert RaceState.of(position).hands() == sorted({sides(position, pick) for pick in picks})


@every_seating
def test_placements_and_passes_end_as_in_the_engine(seating):
    for position in positions(seating, 2, Phase.PLACE):
        race = RaceState.of(position)
        for move in legal_moves(position):
            after = apply(position, move)
            if isinstance(move, Pass):
                assert race.passed() == RaceState.of(after)
                continue
            index = lane_index(position, move.lane)
            assert (race.lanes[index].to_go == 1) == (after.places != position.places)
            if after.places == position.places:
                hand = sides(position, position.hand)
                assert race.placed(index, hand, move.lead.number) == RaceState.of(after)


def any_worth(race, after):
    """An arbitrary worth that tells positions apart."""
    return race.worth([hash((after, side)) % 1000 / 1000 for side in range(len(race.spare))])


def engines_worth(position, move):
    race, after = RaceState.of(position), apply(position, move)
    if after.places != position.places:
        return race.home(*sides(position, after.places[-1:]))
    return any_worth(race, RaceState.of(after))


@every_seating
def test_a_hand_is_worth_the_mean_of_the_engines_best_moves(seating):
    for position in list(positions(seating, 3, Phase.ROLL))[::3]:
        race = RaceState.of(position)

        def advance(index, hand, race=race):
            return [any_worth(race, race.placed(index, hand, lead)) for lead in range(1, 7)]

        rolled = [apply(position, roll) for roll in possible_rolls(position)]
        best = [max(engines_worth(each, move) for move in legal_moves(each)) for each in rolled]
        found = race.rolled(sides(position, position.hand), advance, any_worth(race, race.passed()))
        assert found == pytest.approx([sum(column) / 36 for column in zip(*best, strict=True)])


@pytest.mark.parametrize(("places", "hope"), [("", 0.25), ("O", 0.25), ("OO", 0), ("B", 0)])
def test_a_phantoms_place_is_worth_something_while_the_win_stays_open(places, hope):
    race = RaceState.of(
        board("10 G2 B5, 0 R1, 0 Y1, 0 P1, 12, 12", seating=PHANTOMS, places=places)
    )
    assert race.home(4)[0] == hope
    assert race.home(1)[0] == 0
