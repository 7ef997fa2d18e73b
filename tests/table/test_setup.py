import pytest

from ddd_tui.config.game import GameConfig
from ddd_tui.config.setup import continued, has_real_dice, new_game, next_game
from ddd_tui.engine.extras import match_before
from ddd_tui.engine.seeds import Seed
from tests.support.games import opening, short_record

DUEL = opening()


def test_the_order_is_drawn_by_lot():
    config = GameConfig(DUEL.seating, DUEL.players)
    assert {new_game(config, Seed(str(n))).opening.mover for n in range(12)} == {0, 1}


def test_real_dice_have_no_seed_and_get_none():
    record = new_game(GameConfig(DUEL.seating, DUEL.players, real_dice=True))
    assert all(map(has_real_dice, (record, continued(record), next_game(record))))


@pytest.mark.parametrize(("waiting", "first_turn"), [("", 13), ("R: R2 B3 ?", 14)])
def test_a_record_without_a_seed_gets_one_from_its_next_roll_on(waiting, first_turn):
    record = continued(short_record(12, waiting))
    assert record.seed.first_turn == first_turn
    assert continued(record) == record


def test_a_match_that_is_won_begins_again_at_nothing():
    record = short_record(15).with_extra("match", "to 2, score 1-1")
    assert match_before(next_game(record)) == (2, (0, 0))


@pytest.mark.parametrize("line", ["the club final", "to 3, score 1-1-1", "to 0, score 0-0"])
def test_someone_elses_match_line_counts_as_none(line):
    assert match_before(DUEL.with_extra("match", line)) == (1, (0, 0))
