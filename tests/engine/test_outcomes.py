from ddd_tui.engine import read_step
from ddd_tui.engine.outcomes import outcome
from tests.support.boards import board, rolled

LANES = """
    O4 .  .  .  .
    .  G2 B5 .  .
"""


def outcome_of(move, places=""):
    return outcome(rolled(board(LANES, pool="RY", places=places), move[:5]), read_step(move))


def test_a_placement_says_where_it_lands_and_what_it_frees():
    result = outcome_of("Y4 R5 @1")
    assert (result.space, result.to_go, result.freed, result.home) == (2, 1, ("O",), None)


def test_bringing_ones_own_colour_home_first_wins():
    result = outcome_of("Y5 R4 @2")
    assert (result.home, result.place, result.winner, result.gift) == ("R", 1, 0, False)


def test_a_rivals_later_place_is_a_gift_that_decides_nothing():
    result = outcome_of("R5 Y4 @2", places="G")
    assert (result.home, result.place, result.winner, result.gift) == ("Y", 2, None, True)
