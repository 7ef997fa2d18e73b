"""Every figure in a reason is true of its position.

The engine is the judge: it plays every roll out, with the expert choosing.
"""

from collections import Counter
from functools import cache
from statistics import fmean

import pytest

from ai.accuracy import ABOUT_EQUAL
from ai.evaluation.judgement import best_at_once, is_solved
from ai.findings import Measure, Reason
from ai.hints import hint
from ai.levels import choose
from ai.roll_tables import roll_table
from ddd_tui.bus.view import View
from ddd_tui.engine import Phase, Take, apply, legal_moves, possible_rolls, read_position
from ddd_tui.engine.variation import Variation
from ddd_tui.text import LANGUAGES, Translator
from ddd_tui.text.advice import reason
from ddd_tui.text.narrator import Narrator
from tests.ai.games import DUEL, PHANTOMS, board, positions
from tests.support.moments import HARD_PLACEMENT


def told(position, move=None, language="en", seats=None):
    seats = frozenset([position.mover] if seats is None else seats)
    narrator = Narrator(Translator(language), View.after(Variation.at(position)), seats)
    return reason(narrator, hint(position), move)


@cache
def one_roll(position):
    picks = position.phase is Phase.TAKE
    taken = apply(position, choose("expert", position)) if picks else position
    rolled = [apply(taken, roll) for roll in possible_rolls(taken)]
    if is_solved(taken):
        return Counter(apply(each, choose("expert", each)) for each in rolled)
    return Counter(map(apply, rolled, best_at_once(rolled)))  # an estimate looks no further


def recounted(position, move, change):
    ends, home = Counter({apply(position, move): 1}), 0
    for _ in range(change.rolls):
        before, ends = ends, Counter()
        for start, share in before.items():
            for end, count in one_roll(start).items():
                if end.places == position.places:
                    ends[end] += share * count / 36
                elif end.seating.seat_of(end.places[-1]) == change.seat:
                    home += share * count / 36
    if change.measure is Measure.COMES_HOME:
        return home
    own = position.seating.sides[change.seat]
    return fmean([sum(colour in own for colour in end.pool) for end in ends], ends.values())


def check(position, given, why, change):
    if change.measure is Measure.ROLLS:
        best, worse = (roll_table(position, move).results for move in (given.best, why.worse))
        leads = [one.chance - other.chance for one, other in zip(best, worse, strict=True)]
        assert change.best == sum(lead >= ABOUT_EQUAL for lead in leads)
        assert change.worse == sum(lead <= -ABOUT_EQUAL for lead in leads)
    else:
        assert change.worse == pytest.approx(recounted(position, why.worse, change), abs=0.005)
        assert change.best == pytest.approx(recounted(position, given.best, change), abs=0.005)


@pytest.mark.parametrize(
    ("seating", "seeds"), [(DUEL, range(5, 9)), (PHANTOMS, [0])], ids=["2", "4"]
)
def test_each_gain_and_cost_is_true_and_points_its_way(seating, seeds):
    checked = Counter()
    for position in (
        each for seed in seeds for each in positions(seating, seed, Phase.TAKE, Phase.PLACE)
    ):
        if position.round < 2 or position.places or len(legal_moves(position)) < 2:
            continue
        why = (given := hint(position)).reasons[-1]
        if why.reason is not Reason.TRADE:
            continue
        for language in LANGUAGES:
            assert "@" not in told(position, why.worse, language)
        for is_gain, change in ((True, why.gain), (False, why.cost)):
            if change.measure is not Measure.ROLLS:
                assert ((change.best > change.worse) == (change.seat == position.mover)) == is_gain
            kind = (change.measure, change.rolls, isinstance(why.worse, Take), position.round == 2)
            if checked[kind] < (1 if change.rolls == 2 else 3):
                check(position, given, why, change)
                checked[kind] += 1
    assert len(checked) >= (9 if seating is DUEL else 3)


def test_a_trade_is_told_in_two_sentences_that_name_the_players():
    position = read_position(HARD_PLACEMENT)
    assert told(position, legal_moves(position)[0]) == (
        "The best move has a price: it leaves you about 2.0 dice in the pool after the next roll,"
        " not 4.0. "
        "In return it cuts Player 2's odds of finishing on the next roll from 31% to 0%."
    )
    assert told(position, seats=(0, 1)).startswith(
        "Why not lane 2? The best move has a price: it leaves Player 1"
    )


def test_each_worse_move_has_a_reason_of_its_own():
    position = read_position("RBGYPO.010101.12.2O2R2-6P5G2-8G1P1-6R6P5-4O4Y3-10R5B6.x.R.B2G6")
    given = hint(position)
    assert len({told(position, move) for move, _ in given.choices}) == 3
    assert told(position, given.choices[-1].move) == (
        "That brings blue home on lane 6. Your chance is then 0.0%, down from 40.9%."
    )


def test_choices_that_are_alike_are_called_about_equal():
    position = board("2 R1 B2, 2 G3 B2, 2 Y3 G5, 2 P3 O1, 2 P2 Y1, 2 O2 R3", "RP", "R2 P6 ?")
    assert hint(position).why().reason is Reason.ABOUT_EQUAL
