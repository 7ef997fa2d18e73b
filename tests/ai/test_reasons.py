"""Every reason is true of its position, and points the way that the chances do.

The engine is the judge: it plays every roll out, with the expert choosing.
"""

from collections import Counter

import pytest

from ai.findings import Reason, is_certain
from ai.hints import hint, rated
from ai.levels import choose
from ddd_tui.engine import Phase, Take, apply, legal_moves, possible_rolls
from ddd_tui.text import LANGUAGES, Translator
from ddd_tui.text.advice import reason
from tests.ai.games import DUEL, PHANTOMS, board, positions

BAD_FOR_YOU = {Reason.THEIR_ROLL, Reason.THEIR_DICE, Reason.THEY_FINISH, Reason.THEIR_DICE_LATER}


def own(position, seat, colours):
    return sum(colour in position.seating.sides[seat] for colour in colours)


def finishing_share(taken, seat):
    """Of the rolls of the dice in hand, those that can bring one of the seat's home."""
    rolled = [apply(taken, roll) for roll in possible_rolls(taken)]
    ends = [[apply(at, move).places[len(at.places) :] for move in legal_moves(at)] for at in rolled]
    return sum(any(own(taken, seat, home) for home in homes) for homes in ends) / len(rolled)


def best_finishing_share(after, seat):
    dice = sorted(after.pool, key=lambda colour: -own(after, seat, [colour]))[:2]
    return finishing_share(apply(after, Take(tuple(dice))), seat)


def one_turn(taken):
    for roll in possible_rolls(taken):
        rolled = apply(taken, roll)
        yield apply(rolled, choose("expert", rolled))


def recounted(position, move, kind, facts):
    """The odds after a move, or `None` where playing them out would take too long."""
    after, seat = apply(position, move), position.mover
    if kind is Reason.OWN_ROLL:
        return finishing_share(after, seat)
    if kind in (Reason.THEIR_ROLL, Reason.THEIR_DICE, Reason.OWN_NEXT_ROLL):
        return best_finishing_share(after, seat if kind is Reason.OWN_NEXT_ROLL else after.mover)
    if facts.get("turns") != 2 or isinstance(move, Take):
        return None
    ends = list(one_turn(apply(after, choose("expert", after))))
    homes = [end.places[len(position.places) :] for end in ends]
    if kind in (Reason.YOU_FINISH, Reason.THEY_FINISH):
        mine = kind is Reason.YOU_FINISH
        return sum(bool(own(after, seat, home)) == mine for home in homes if home) / 36
    whose = seat if kind is Reason.OWN_DICE_LATER else after.mover
    running = (end for end, home in zip(ends, homes, strict=True) if not home)
    return sum(own(end, whose, end.pool) >= facts["dice"] for end in running) / 36


def explained(seating, seeds):
    for seed in seeds:
        for position in positions(seating, seed, Phase.TAKE, Phase.PLACE):
            if position.round > 2 and not position.places and len(legal_moves(position)) > 1:
                choices = rated(position)
                if choices[0].chance - choices[-1].chance >= 0.02:
                    yield position, hint(position, choices[-1].move)


@pytest.mark.parametrize(
    ("seating", "seeds"), [(DUEL, range(5, 9)), (PHANTOMS, [0])], ids=["2", "4"]
)
def test_the_odds_are_true_and_change_for_the_worse(seating, seeds):
    checked = Counter()
    for position, given in explained(seating, seeds):
        kind, facts, worse = given.why
        assert worse == given.choices[-1].move
        assert (facts["odds"] > facts["best_odds"]) == (kind in BAD_FOR_YOU)
        for language in LANGUAGES:
            told = reason(Translator(language), position, given)
            assert "@" not in told
            assert told.count("%") == 2 or is_certain(facts) or facts["dice"] == 0
        if checked[kind] < 2 and (odds := recounted(position, worse, kind, facts)) is not None:
            assert facts["odds"] == pytest.approx(odds)
            assert facts["best_odds"] == pytest.approx(recounted(position, given.best, kind, facts))
            checked[kind] += 1
    assert len(checked) >= (3 if seating is DUEL else 1)


def test_opening_a_second_number_is_told_in_the_rivals_odds():
    position = board("10 R1 B2, 8 G3 B4, 2 Y3 G5, 2 P3 O1, 2 P2 G1, 2 O2 R3", "RP", "R4 P5 ?")
    worse = next(move for move in legal_moves(position) if move.lane == 2)
    assert reason(Translator(), position, hint(position, worse), worse) == (
        "They would then finish on a 2 or a 5: 56%, up from 31%."
    )
    assert reason(Translator(), position, hint(position)).startswith("Why not lane 2? They")


def test_dice_that_are_still_to_be_rolled_in_round_2_are_not_in_the_pool():
    told = [
        (position, given)
        for position in positions(DUEL, 6, Phase.PLACE)
        if position.round == 2
        and (given := hint(position)).why.reason is Reason.OWN_DICE_LATER
        and given.why.facts["turns"] == 1
    ]
    assert told
    for position, given in told:
        ends = (apply(position, move) for move in (given.why.worse, given.best))
        fewer, more = (own(end, position.mover, end.pool) for end in ends)
        assert fewer < given.why.facts["dice"] <= more
        assert "%" not in reason(Translator(), position, given)


def test_choices_that_are_alike_are_called_about_equal():
    position = board("2 R1 B2, 2 G3 B2, 2 Y3 G5, 2 P3 O1, 2 P2 Y1, 2 O2 R3", "RP", "R2 P6 ?")
    assert hint(position).why.reason is Reason.ABOUT_EQUAL
