from collections import Counter

from ddd_tui.engine import Fault, read_record, write_record
from ddd_tui.engine.seeds import Seed
from tests.support.boards import after, board, refused
from tests.support.games import HEADER, opening, random_game, short_game

POOL = board("B1 . . . .", pool="RGYO")


def test_the_numbers_do_not_depend_on_which_dice_were_taken():
    rolls = [Seed("a").roll(after(POOL, take)) for take in ("RG", "OY")]
    assert len({tuple(die.number for die in roll.dice) for roll in rolls}) == 1


def test_all_thirty_six_rolls_come_about_equally_often():
    taken = after(POOL, "RG")
    counts = Counter(Seed("a").roll(taken._replace(turns=turn)) for turn in range(12, 3612))
    assert len(counts) == 36
    assert all(60 < count < 140 for count in counts.values())


def test_the_lot_can_give_every_order():
    assert len({tuple(Seed(str(n)).lot(range(3))) for n in range(60)}) == 6


def test_a_drawn_seed_has_128_bits_and_is_new():
    assert len(bytes.fromhex(Seed.draw().secret)) == 16
    assert Seed.draw() != Seed.draw()


def test_a_roll_that_differs_from_the_seeds_is_found():
    text = write_record(random_game(opening())).replace("seed: test", "seed: other")
    turn = read_record(text).stray_roll()
    with refused(Fault.NOT_FROM_SEED, line=turn + 7):
        read_record(text, check_seed=True)


def test_rolls_before_seed_from_are_not_checked():
    text = short_game(12, header=f"{HEADER}seed: a\nseed-from: 13\n")
    assert read_record(text, check_seed=True).stray_roll() is None
