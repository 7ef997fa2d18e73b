import pytest

from ddd_tui.engine import Fault, Phase, Position, Seating, possible_rolls
from tests.support.boards import DUEL, after, board, moves, played, refused, rolled

OPENING = Position.opening(DUEL)
STARTS = ("R1 @1", "B2 @2", "G3 @3", "Y4 @4", "P5 @5", "O5 @6")
ROUND_TWO = played(OPENING, *STARTS)
RACE = board(
    """
    .  P1 O4 .  .  .  .
    .  .  .  .  .  .  x
    .  .  .  G2 B5 .  .
    """,
    pool="RRGY",
)


def test_in_round_one_a_colour_sets_one_die_on_any_free_start_space():
    position = rolled(played(OPENING, "R3 @2", "B3 @5"), "G6")
    assert moves(position) == {"G6 @1", "G6 @3", "G6 @4", "G6 @6"}
    with refused(Fault.START_TAKEN):
        after(position, "G6 @2")


@pytest.mark.parametrize("dice", ["B3", "R3 R4"])
def test_in_round_one_a_colour_rolls_one_die_of_its_own(dice):
    with refused(Fault.ROUND_ONE):
        rolled(OPENING, dice)


def test_in_round_two_a_colour_rolls_its_other_two_dice():
    assert moves(rolled(ROUND_TWO, "R2 R6")) == {"R2 R6 @2"}
    with refused(Fault.ROUND_TWO):
        rolled(ROUND_TWO, "R2 B6")


def test_in_round_two_a_pass_puts_both_dice_in_the_pool():
    assert played(ROUND_TWO, "R6 R6 pass").pool == ("R", "R")


def test_in_round_two_a_lane_that_has_advanced_can_be_matched():
    assert played(ROUND_TWO, "R2 R6 @2", "B6 B1 @2").lane(2).space == 4


def test_from_round_three_any_two_dice_are_taken_from_the_pool():
    assert moves(RACE) == {"RR", "RG", "RY", "GY"}


@pytest.mark.parametrize(
    ("roll", "expected"),
    [
        ("R2 Y5", {"Y5 R2 @3"}),
        ("R5 Y2", {"R5 Y2 @3"}),
        ("R5 Y4", {"R5 Y4 @3", "Y4 R5 @1"}),
        ("R5 Y5", {"Y5 R5 @3", "R5 Y5 @3"}),
        ("R5 R5", {"R5 R5 @3"}),
        ("R1 Y2", {"R1 Y2 pass"}),
    ],
)
def test_a_die_must_show_the_number_of_a_front_die_whatever_its_colour(roll, expected):
    assert moves(rolled(RACE, roll)) == expected


def test_the_player_chooses_among_lanes_that_show_the_number():
    position = board("B3 . . . .\n. G1 O3 . .", pool="RY")
    assert moves(rolled(position, "R3 Y6")) == {"R3 Y6 @1", "R3 Y6 @2"}


def test_the_pair_goes_ahead_and_the_old_dice_go_to_the_pool():
    before = board(".  P1 O4 .  .  .  .", pool="RGY")
    ahead = board(".  .  .  Y4 R6 .  .", pool="GPO")
    position = played(before, "Y4 R6 @1")
    assert (position.lanes, position.pool) == (ahead.lanes, ahead.pool)


def test_a_pass_leaves_the_board_and_the_pool_as_they_were():
    assert played(RACE, "R1 Y1 pass") == RACE._replace(turns=RACE.turns + 1)


def test_a_placement_must_be_made_even_if_it_brings_a_rival_home():
    with refused(Fault.CANNOT_PASS):
        played(RACE, "R5 Y2 pass")


def test_a_double_earns_no_extra_turn():
    assert played(RACE, "R4 Y4 @1").colour == "B"


def test_the_leading_die_takes_the_place_whoever_rolled_it():
    position = played(RACE, "R5 Y2 @3")
    assert (position.places, position.winner) == (("Y",), 1)


def test_a_finished_lane_closes_and_all_its_dice_go_to_the_pool():
    position = played(RACE, "R5 Y2 @3")
    assert position.lane(3).closed
    assert "".join(position.pool) == "RRBGGY"
    assert moves(rolled(position, "R2 Y5")) == {"R2 Y5 pass"}


def test_a_colour_that_is_home_keeps_its_turns_and_can_take_another_place():
    position = board(". G2 B5 . .", pool="RY", places="R")
    assert position.colour == "R"
    assert played(position, "Y5 R1 @1").places == ("R", "R")


def test_the_third_place_ends_the_game_and_the_first_wins_it():
    position = played(board(". G2 B5 . .", pool="RY", places="BR"), "Y5 R1 @1")
    assert (position.phase, position.winner, moves(position)) == (Phase.OVER, 1, set())
    with refused(Fault.GAME_OVER):
        after(position, "RY")


@pytest.mark.parametrize(
    ("players", "places", "winner"), [(4, "OGR", 2), (4, "POP", None), (5, "OOB", 1)]
)
def test_phantoms_and_the_neutral_colour_take_places_but_never_win(players, places, winner):
    assert board(". . . . x", seating=Seating.standard(players), places=places).winner == winner


def test_the_neutral_colour_starts_one_die_pools_two_and_has_no_other_turn():
    position = Position.opening(Seating.standard(5))
    assert position.pool == ("O", "O")
    position = played(position, *STARTS, *(f"{colour}6 {colour}6 pass" for colour in "RBGYP"))
    assert (position.round, position.colour, position.pool.count("O")) == (3, "R", 2)


def test_with_five_colours_one_lane_stays_empty():
    position = played(Position.opening(Seating.standard(5, 5)), *STARTS[:5])
    with refused(Fault.LANE_EMPTY):
        played(position, "R1 R2 @6")


@pytest.mark.parametrize("length", [0, 2, 5, 26])
def test_the_length_is_an_even_number_from_4_to_24(length):
    with refused(Fault.BAD_LENGTH):
        Position.opening(DUEL, length)


def test_one_die_has_six_rolls_and_two_have_thirty_six():
    assert [len(possible_rolls(position)) for position in (OPENING, ROUND_TWO, RACE)] == [6, 36, 0]


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        (["RB"], Fault.NONE_IN_POOL),
        (["GG"], Fault.ONE_IN_POOL),
        (["R1 Y1 ?"], Fault.MUST_TAKE),
        (["RY", "R5 Y2 @3"], Fault.MUST_ROLL),
        (["RY", "R1 G1 ?"], Fault.NOT_THE_DICE_TAKEN),
        (["RY", "R7 Y1 ?"], Fault.BAD_NUMBER),
        (["RY", "R5 Y2 ?", "R1 Y1 ?"], Fault.MUST_PLACE),
        (["RY", "R5 Y2 ?", "R5 Y3 @3"], Fault.NOT_THE_DICE_ROLLED),
        (["RY", "R5 Y2 ?", "R5 @4"], Fault.NOT_THE_DICE_ROLLED),
        (["RY", "R5 Y2 ?", "R5 Y2 @7"], Fault.BAD_LANE),
        (["RY", "R5 Y2 ?", "R5 Y2 @2"], Fault.LANE_CLOSED),
        (["RY", "R5 Y2 ?", "Y2 R5 @3"], Fault.WRONG_WAY_ROUND),
        (["RY", "R1 Y2 ?", "R1 Y2 @1"], Fault.NO_MATCH),
    ],
)
def test_an_illegal_step_names_its_rule(steps, fault):
    with refused(fault):
        after(RACE, *steps)
