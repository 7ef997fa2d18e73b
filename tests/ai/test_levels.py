"""What every level does, and what the better ones see."""

import os
import subprocess
import sys

import pytest

from ai.levels import LEVELS, choose, data_problem, thinks_long
from ddd_tui.engine import Phase, Position, Seating, apply, legal_moves, possible_rolls
from tests.ai.games import DUEL, PHANTOMS, SEATINGS, board, game, name, positions

CAREFUL = ("heuristic", "expectimax", "expert")
ONE_FROM_HOME = "4 Y1 O4, 2 P3 P6, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seating", SEATINGS, ids=name)
def test_moves_are_legal_and_repeat(level, seating):
    asked = list(positions(seating, 4, Phase.TAKE, Phase.PLACE))
    for position in asked[:: 25 if level == "expectimax" else 3]:
        assert choose(level, position) in legal_moves(position)
    assert choose(level, asked[3]) == choose(level, asked[3])


@pytest.mark.parametrize("level", LEVELS)
def test_round_one_is_played_for_the_neutral_colour_too(level):
    position = Position.opening(Seating.standard(5))
    while position.round == 1:
        position = apply(position, possible_rolls(position)[0])
        position = apply(position, choose(level, position))
    assert all(lane.dice for lane in position.lanes)


@pytest.mark.parametrize("level", ["heuristic", "expert"])
@pytest.mark.parametrize("length", [4, 24])
def test_the_shortest_and_longest_tracks_are_played_to_the_end(level, length):
    assert game(DUEL, 1, length, level).position.finished


@pytest.mark.parametrize("level", LEVELS[1:])
def test_any_colour_of_the_seat_is_brought_home(level):
    assert str(choose(level, board(ONE_FROM_HOME, "GY", "G5 Y5 ?"))) == "Y5 G5 @3"


@pytest.mark.parametrize("level", CAREFUL)
def test_a_rival_is_not_brought_home_by_choice(level):
    assert str(choose(level, board(ONE_FROM_HOME, "RY", "R5 Y4 ?"))) == "Y4 R5 @1"


@pytest.mark.parametrize("level", CAREFUL)
def test_own_dice_are_taken_for_the_finish(level):
    take = choose(level, board("10 Y1 O4, 10 P3 P6, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3"))
    assert {DUEL.seat_of(colour) for colour in take.colours} == {0}


@pytest.mark.parametrize("level", CAREFUL)
def test_rivals_dice_are_spent_early(level):
    take = choose(level, board("4 Y1 O4, 4 P3 P6, 6 G2 B5, 4 Y3 O3, 2 B2 G6, 2 R2 R1"))
    assert {DUEL.seat_of(colour) for colour in take.colours} == {1}


@pytest.mark.parametrize("level", CAREFUL)
def test_a_phantom_is_brought_home_rather_than_a_player(level):
    position = board(ONE_FROM_HOME, "YP", "Y5 P5 ?", seating=PHANTOMS)
    assert str(choose(level, position)) == "Y5 P5 @3"


@pytest.mark.parametrize("level", CAREFUL)
def test_the_loser_plays_on_for_the_next_place(level):
    lanes = "4 Y1 O4, 12, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3"
    assert str(choose(level, board(lanes, "RY", "R5 Y5 ?", places="B"))) == "Y5 R5 @3"


def test_a_question_without_an_answer_is_refused():
    with pytest.raises(ValueError, match="no move"):
        choose("heuristic", Position.opening(DUEL))
    with pytest.raises(ValueError, match="unknown level"):
        choose("wizard", board(ONE_FROM_HOME))


def test_only_the_searches_think_long():
    assert [level for level in LEVELS if thinks_long(level)] == ["expectimax", "expert"]


def test_the_shipped_data_is_whole():
    assert data_problem() is None


def test_the_quick_levels_need_no_numpy_and_repeat_in_another_process():
    script = """
import sys
from ai.levels import data_problem
from tests.ai.games import DUEL, game
data_problem()
print([game(DUEL, 1, 12, level).steps for level in ("random", "beginner", "heuristic")])
assert "numpy" not in sys.modules
"""
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == str([game(DUEL, 1, 12, level).steps for level in LEVELS[:3]])
