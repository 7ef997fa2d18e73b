"""The ranking in a hint."""

import pickle

import pytest

from ai.chances import chances
from ai.findings import Reason
from ai.hints import hint
from ai.levels import choose
from ddd_tui.engine import Phase, Position, apply, legal_moves, possible_rolls
from tests.ai.games import DUEL, PHANTOMS, SEATINGS, board, name, positions

ONE_FROM_HOME = "4 Y1 O4, 2 P3 P6, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3"


@pytest.mark.parametrize("seating", SEATINGS, ids=name)
def test_every_move_is_ranked_and_the_experts_comes_first(seating):
    for position in list(positions(seating, 11, Phase.TAKE, Phase.PLACE))[::6]:
        given = hint(position)
        moves, odds = zip(*given.choices, strict=True)
        assert sorted(map(str, moves)) == sorted(map(str, legal_moves(position)))
        assert list(odds) == sorted(odds, reverse=True)
        assert given.best == choose("expert", position)
        if given.for_place is None:
            assert odds[0] == chances(position)[position.mover]


def test_a_winning_move_is_certain():
    given = hint(board(ONE_FROM_HOME, "RY", "R5 Y5 ?"))
    assert [(str(move), chance) for move, chance in given.choices] == [
        ("Y5 R5 @3", 1),
        ("R5 Y5 @3", 0),
    ]
    assert (given.exact, given.for_place, given.why().reason) == (True, None, Reason.MISSES_FINISH)
    assert pickle.loads(pickle.dumps(given)) == given


def test_once_there_is_a_winner_the_chances_are_for_the_next_place():
    given = hint(board("4 Y1 O4, 12, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3", places="B"))
    assert (given.exact, given.for_place) == (False, 2)
    assert 0 < given.choices[-1].chance < given.choices[0].chance < 1


def test_after_a_phantom_is_first_the_chances_are_still_of_winning():
    lanes = "4 Y1 O4, 12, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3"
    assert hint(board(lanes, seating=PHANTOMS, places="O")).for_place is None


def test_round_one_has_nothing_to_choose():
    opening = Position.opening(DUEL)
    assert hint(apply(opening, possible_rolls(opening)[0])).why().reason is Reason.ALL_ALIKE
    with pytest.raises(ValueError, match="nobody"):
        hint(opening)
