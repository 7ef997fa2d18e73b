"""A position's figures agree with each other and with the engine, whoever has set it up."""

from random import Random
from statistics import fmean

import pytest

from ai.chances import chances
from ddd_tui.analysis import analyse
from ddd_tui.engine import (
    Fault,
    RuleError,
    apply,
    legal_moves,
    read_position,
    read_step,
    write_position,
)

OWNERS = ("010101", "012012", "0123ff", "0f1f23", "01234n", "012345")


def invented(lots, owners, length=12, places=""):
    """Any dice anywhere, whether or not a game could get there."""
    dice = [f"{colour}{lots.randint(1, 6)}" for colour in lots.sample("RBGYPO" * 3, 12)]
    spaces = [lots.randrange(0, length, 2) for _ in range(6 - len(places))]
    lanes = [f"{space}{dice.pop()}{dice.pop() if space else ''}" for space in spaces]
    lanes += ["x"] * len(places)
    turn = lots.choice("RBGYP")
    return read_position(f"RBGYPO.{owners}.{length}.{'-'.join(lanes)}.{places or 'x'}.{turn}")


def test_in_a_duel_each_roll_has_its_best_move_and_the_chance_after_it():
    lots = Random(1)
    for _ in range(8):
        found = analyse(position := invented(lots, OWNERS[0]))
        assert (found["position"], found["exact"]) == (write_position(position), True)
        pick = lots.choice(found["moves"])
        taken = apply(position, read_step(pick["move"]))
        assert len({each["roll"] for each in pick["rolls"]}) == 36
        for each in pick["rolls"]:
            rolled = apply(taken, read_step(f"{each['roll']} ?"))
            after = {str(m): chances(apply(rolled, m))[position.mover] for m in legal_moves(rolled)}
            assert each["chance"] == pytest.approx(after[each["best"]], abs=1e-3)
            assert each["chance"] == pytest.approx(max(after.values()), abs=1e-3)


@pytest.mark.parametrize("owners", OWNERS)
def test_every_move_is_listed_best_first_and_its_rolls_average_to_it(owners):
    lots = Random(owners)
    for length, places in ((4, ""), (24, ""), (12, "O"), (12, "RR")):
        moves = analyse(position := invented(lots, owners, length, places))["moves"]
        assert sorted(each["move"] for each in moves) == sorted(map(str, legal_moves(position)))
        key = "place_chance" if "place_chance" in moves[0] else "chance"
        assert [each[key] for each in moves] == sorted((each[key] for each in moves), reverse=True)
        for move in moves:
            assert fmean(each[key] for each in move["rolls"]) == pytest.approx(move[key], abs=1e-4)
            if position.winner is not None:
                assert move["chance"] == (position.winner == position.mover)


def test_a_finished_position_is_refused():
    with pytest.raises(RuleError, match=Fault.GAME_OVER):
        analyse(invented(Random(1), OWNERS[0], places="RBG"))
