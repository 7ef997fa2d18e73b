"""The search, held against a plain one over the engine."""

import pytest

from ai import expectimax, heuristic
from ai.race import RaceState
from ai.rule_of_thumb import RuleOfThumb
from ddd_tui.engine import Phase, Seating, apply, legal_moves, possible_rolls
from tests.ai.games import DUEL, positions


def plain(position, move, seat):
    """The seat's worth after a move, by the rule of thumb at the next turn and nothing skipped."""
    after = apply(position, move)
    if after.phase is Phase.ROLL and after.turns == position.turns:
        rolled = [apply(after, roll) for roll in possible_rolls(after)]
        return sum(max(plain(at, m, seat) for m in legal_moves(at)) for at in rolled) / 36
    if after.places != position.places:
        return float(position.seating.seat_of(after.places[-1]) == seat)
    race = RaceState.of(after)
    return max(map(RuleOfThumb(race).roll, race.hands()))[1 + seat]


@pytest.mark.parametrize("seating", [DUEL, Seating.standard(3)])
def test_one_turn_deep_it_equals_a_plain_search(seating):
    for position in list(positions(seating, 5, Phase.TAKE, Phase.PLACE))[::5]:
        moves = legal_moves(position)
        if len(moves) > 1:
            found = expectimax.Search(position, 10_000).score(moves[-1], depth=1)
            assert found == pytest.approx(plain(position, moves[-1], position.mover))


def test_without_a_budget_it_plays_the_heuristics_move():
    for position in positions(DUEL, 6, Phase.TAKE):
        moves = legal_moves(position)
        assert expectimax.choose(position, moves, budget=0) == heuristic.choose(position, moves)


def test_it_rolls_no_more_hands_than_its_budget(monkeypatch):
    rolled, roll = [], RaceState.rolled
    monkeypatch.setattr(RaceState, "rolled", lambda *given: rolled.append(1) or roll(*given))
    position = next(positions(Seating.standard(6), 6, Phase.TAKE))
    moves = legal_moves(position)
    expectimax.choose(position, moves, budget=300)
    assert 200 < len(rolled) <= 300 + len(moves) + expectimax.SHORTLIST
