"""Chances and luck, in every phase and seating."""

import pytest

from ai.chances import chances, is_exact, luck
from ddd_tui.engine import (
    Phase,
    Position,
    RuleError,
    Seating,
    apply,
    legal_moves,
    possible_rolls,
    read_step,
)
from tests.ai.games import DUEL, PHANTOMS, SEATINGS, board, game, name, positions, turn_starts

ROUNDING = 2e-5


def test_with_perfect_play_the_first_seat_wins_50_43_percent():
    assert chances(Position.opening(DUEL)) == pytest.approx((0.5043, 0.4957), abs=5e-5)
    assert chances(Position.opening(DUEL.rotated())) == pytest.approx((0.4957, 0.5043), abs=5e-5)


@pytest.mark.parametrize("seed", range(3))
def test_in_a_duel_each_chance_follows_from_the_engines_next_positions(seed):
    for position, _ in list(game(DUEL, seed).history())[seed::3]:
        if position.places:
            break
        seat = position.mover
        after = [chances(apply(position, move))[seat] for move in legal_moves(position)]
        rolled = [chances(apply(position, roll))[seat] for roll in possible_rolls(position)]
        expected = max(after) if after else sum(rolled) / len(rolled)
        assert chances(position)[seat] == pytest.approx(expected, abs=ROUNDING)


@pytest.mark.parametrize("seating", SEATINGS, ids=name)
def test_chances_are_shares_from_the_opening_to_the_end(seating):
    record = game(seating, 8, length=8)
    for position in [*(position for position, _ in record.history()), record.position]:
        found = chances(position)
        assert len(found) == seating.players
        assert min(found) >= 0
        if seating.phantoms or seating.neutral:
            assert sum(found) <= 1 + ROUNDING
        else:
            assert sum(found) == pytest.approx(1, abs=ROUNDING)
        if position.winner is not None:
            assert found[position.winner] == 1


@pytest.mark.parametrize("seating", SEATINGS, ids=name)
def test_luck_averages_zero(seating):
    for position, _ in list(game(seating, 9).history())[::4]:
        every = [luck(position, roll) for roll in possible_rolls(position)]
        for by_seat in zip(*every, strict=True):
            assert sum(by_seat) == pytest.approx(0, abs=1e-12)


def test_in_a_duel_luck_is_what_the_roll_does_to_the_chances():
    for position in positions(DUEL, 10, Phase.ROLL):
        roll = possible_rolls(position)[position.turns * 7 % 36]
        change = chances(apply(position, roll))[0] - chances(position)[0]
        assert luck(position, roll) == pytest.approx((change, -change), abs=2 * ROUNDING)


def test_a_roll_of_other_dice_has_no_luck():
    with pytest.raises(RuleError):
        luck(next(positions(DUEL, 10, Phase.ROLL)), read_step("B1 Y2 ?"))


def test_when_phantoms_take_every_place_nobody_wins():
    lanes = "12, 12, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3"
    position = board(lanes, "YP", "Y5 P1 ?", seating=PHANTOMS, places="OP")
    assert chances(position) == chances(apply(position, *legal_moves(position))) == (0, 0, 0, 0)


def test_only_duels_in_the_table_and_decided_games_are_exact():
    assert is_exact(Position.opening(DUEL))
    assert not is_exact(Position.opening(DUEL, 10))
    assert not is_exact(Position.opening(PHANTOMS))
    assert is_exact(game(PHANTOMS, 1).position)


def test_a_duel_on_a_longer_track_ends_in_the_table():
    near = board("4 Y1 O4, 2 P3 P6, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3")
    far = board("8 Y1 O4, 6 P3 P6, 14 G2 B5, 6 Y3 O3, 6 B2 G6, 6 O2 R3", length=16)
    assert is_exact(far)
    assert chances(far) == chances(near)
    assert not is_exact(next(turn_starts(DUEL, 1, length=16)))


def test_a_forced_gift_to_either_of_two_rivals_counts_half_for_each():
    lanes = "4 Y1 O4, 2 P3 P6, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3"
    taken, roll = board(lanes, "GY", seating=Seating.standard(6)), read_step("G5 Y5 ?")
    assert chances(apply(taken, roll)) == (0, 0, 0.5, 0.5, 0, 0)
    assert chances(taken)[2] + luck(taken, roll)[2] == pytest.approx(0.5)
