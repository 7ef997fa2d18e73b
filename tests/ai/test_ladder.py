"""Each opponent of the ladder knows its lesson, and is blind to the next."""

from unittest.mock import patch

import pytest

from ai import odds, puzzles
from ai.findings import LESSON, PuzzleKey
from ai.ladder import RUNGS, shortlist
from ai.levels import choose
from ai.puzzles import find
from ddd_tui.engine import legal_moves
from tests.ai.games import SEATINGS, board, game, name

OPEN = "4 Y1 O4, 2 P3 P6, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3"
SHUT = "4 Y1 O4, 2 P3 P6, 8 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3"


def guesses(rung, position):
    return {str(move) for move in shortlist(rung, position, legal_moves(position))}


@pytest.mark.parametrize("seating", SEATINGS, ids=name)
def test_they_play_every_seating(seating):
    assert all(game(seating, 0, 4, rung).position.finished for rung in RUNGS)


@pytest.mark.parametrize("rung", RUNGS)
def test_each_takes_its_own_finish(rung):
    assert str(choose(rung, board(OPEN, "RY", "R5 Y5 ?"))) == "Y5 R5 @3"


def test_picks_are_learned_a_rung_at_a_time():
    assert guesses("ladder1", board(OPEN)) == {*map(str, legal_moves(board(OPEN)))}
    assert guesses("ladder2", board(OPEN)) == {"RR", "RG", "RP", "GP"}
    assert {"BY", "RB"} <= guesses("ladder2", board(SHUT))
    assert guesses("ladder3", board(SHUT)) == {"BY"}


@pytest.mark.parametrize("rung", range(1, 6))
def test_a_lessons_position_beats_its_horse_and_not_the_next(rung):
    puzzle = find(PuzzleKey(LESSON, rung))
    assert choose(RUNGS[rung - 1], puzzle.record.position) not in puzzle.best
    assert choose(RUNGS[rung], puzzle.record.position) in puzzle.best


@pytest.mark.parametrize(("rung", "own", "is_open"), [(1, 2, True), (6, 0, False)])
def test_a_lesson_on_picks_has_the_pick_that_it_names(rung, own, is_open):
    puzzle = find(PuzzleKey(LESSON, rung))
    position = puzzle.record.position
    assert {odds.owned(position, position.mover, move.colours) for move in puzzle.best} == {own}
    assert bool(odds.finishing_numbers(position)) == is_open


@pytest.mark.parametrize("rung", range(1, len(RUNGS) + 1))
def test_a_lessons_position_is_found_after_a_short_search(rung):
    with patch.object(puzzles, "rated", wraps=puzzles.rated) as rated:
        find.__wrapped__(PuzzleKey(LESSON, rung))
    assert 0 < rated.call_count < 200  # each takes about 3 ms
