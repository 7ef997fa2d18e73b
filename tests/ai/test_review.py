"""A review accounts for the whole result."""

import pickle
from dataclasses import replace

import pytest

from ai.chances import chances
from ai.review import join, review
from ddd_tui.engine import Roll, apply, legal_moves
from tests.ai.games import DUEL, PHANTOMS, SEATINGS, game, name


def whole(record):
    return join(record, [review(record)])


@pytest.mark.parametrize("seed", range(3))
def test_in_a_duel_start_luck_and_errors_add_up_to_the_result(seed):
    record = game(DUEL, seed)
    found = whole(record)
    assert found.exact
    for seat, account in enumerate(found.seats):
        explained = account.start + account.luck - account.loss + found.seats[1 - seat].loss
        assert explained == pytest.approx(float(seat == record.position.winner), abs=2e-4)
        assert abs(account.remainder) < 2e-4


def test_a_duels_loss_is_the_drop_in_the_exact_chance():
    decisions = whole(game(DUEL, 1)).decisions
    assert max(decision.loss for decision in decisions) > 0.01
    for _, seat, position, played, best, loss, *_ in decisions:
        before = chances(position)[seat]
        assert loss == pytest.approx(before - chances(apply(position, played))[seat], abs=1e-6)
        assert before == pytest.approx(chances(apply(position, best))[seat], abs=1e-6)


@pytest.mark.parametrize("seating", SEATINGS[1:], ids=name)
def test_estimates_add_up_but_for_a_small_remainder(seating):
    record = game(seating, 12)
    found = whole(record)
    assert not found.exact
    for seat, account in enumerate(found.seats):
        assert account.end == (seat == record.position.winner)
        assert account.start + account.luck + account.errors == pytest.approx(account.end, abs=0.15)


def test_the_expert_gives_nothing_away():
    decisions = whole(game(PHANTOMS, 1, 8, "expert")).decisions
    assert decisions
    assert all(decision.best == decision.played and decision.loss == 0 for decision in decisions)


def test_the_decisions_are_the_players_real_choices():
    record = game(PHANTOMS, 12)
    expected = [
        (position.turns + 1, position.mover, step)
        for position, step in record.history()
        if position.round > 1 and len(legal_moves(position)) > 1 and position.mover < 4
    ]
    assert [(each.turn, each.seat, each.played) for each in whole(record).decisions] == expected


def test_slices_join_in_any_order_and_cross_processes():
    record = game(DUEL, 2)
    slices = [review(record, start, start + 10) for start in range(0, len(record.steps), 10)]
    assert join(record, pickle.loads(pickle.dumps(slices[::-1]))) == whole(record)
    with pytest.raises(ValueError, match="each step once"):
        join(record, slices[1:])


@pytest.mark.parametrize("steps", [0, 1, 13, 39, 40, 41])
def test_an_unfinished_game_is_reviewed_as_far_as_it_goes(steps):
    record = game(DUEL, 2)
    record = replace(record, steps=record.steps[:steps])
    found = whole(record)
    turn_ends = [at for at, step in record.history() if isinstance(step, Roll)]
    assert len(found.chart) == record.position.turns + 1
    assert found.chart[:1] == (chances(record.opening),)
    for position in turn_ends:
        assert found.chart[position.turns] == chances(position._replace(taken=()))
    assert tuple(account.end for account in found.seats) == chances(record.position)
    assert abs(found.seats[0].remainder) < 2e-4
