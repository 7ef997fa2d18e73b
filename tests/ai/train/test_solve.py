"""The solver, held against a plain search over the engine on short tracks."""

from functools import cache

import numpy as np
import pytest

from ai.evaluation.duel import DuelTable
from ai.evaluation.races import WIN, Races
from ddd_tui.engine import Pass, Phase, apply, legal_moves, possible_rolls
from scripts.train.duels import Duels
from scripts.train.solve import solve
from tests.ai.games import DUEL, board, turn_starts

ROUNDING = 2e-5


@cache
def table(length):
    return DuelTable.unpack(solve(length).pack(), length)


def solved(position):
    return table(position.length).evaluate(Races.of([position]))[WIN, position.mover, 0]


def owners(colours):
    return tuple(sorted(map(DUEL.seat_of, colours)))


def turn(position, after):
    """The mover's chance, given `after`: the mover's chance when the turn has ended somewhere."""
    if position.phase is Phase.TAKE:
        picks = {owners(take.colours): take for take in legal_moves(position)}
        return max(turn(apply(position, take), after) for take in picks.values())
    if position.phase is Phase.ROLL:
        return sum(turn(apply(position, roll), after) for roll in possible_rolls(position)) / 36
    ends = {move: apply(position, move) for move in legal_moves(position)}
    mover = position.mover
    return max(end.winner == mover if end.places else after(m, end) for m, end in ends.items())


def searched(position, known):
    """The mover's chance by a search to the end of the game, with no table and no closed form."""
    lanes = [(at.space, at.front.number, owners(c for c, _ in at.dice)) for at in position.lanes]
    names = list(dict.fromkeys(number for _, number, _ in sorted(lanes)))
    key = tuple(sorted((space, names.index(number), dice) for space, number, dice in lanes))
    if (key, position.mover) not in known:

        def placed(move, end):
            return 0 if isinstance(move, Pass) else 1 - searched(end, known)

        both = position, position._replace(turns=position.turns + 1)
        won, passes = [turn(each, placed) for each in both], (1 - len(names) / 6) ** 2
        mine = theirs = 0
        for _ in range(60):
            mine, theirs = won[0] + passes * (1 - theirs), won[1] + passes * (1 - mine)
        known[key, position.mover], known[key, 1 - position.mover] = mine, theirs
    return known[key, position.mover]


@pytest.mark.parametrize(
    ("length", "lanes"),
    [
        (4, "0 B4, 2 P3 P6, 2 G2 R5, 2 Y3 G3, 2 R2 G6, 2 O2 R3"),
        (4, "0 R1, 0 B2, 2 G2 Y2, 2 Y3 O2, 2 B2 Y2, 2 O2 B2"),
        (6, "2 Y1 O4, 4 P3 P4, 4 G2 B4, 4 Y3 O4, 4 B2 Y4, 4 O2 B4"),
    ],
)
def test_the_table_equals_a_search_to_the_end_of_the_game(length, lanes):
    position, known = board(lanes, length=length), {}
    assert solved(position) == pytest.approx(searched(position, known), abs=ROUNDING)


@pytest.mark.parametrize("length", [4, 6])
def test_every_value_follows_from_those_one_turn_of_the_engine_later(length):
    for seed in range(3):
        for position in turn_starts(DUEL, seed, length):
            if not position.places:
                expected = turn(position, lambda _, end: 1 - solved(end))
                assert solved(position) == pytest.approx(expected, abs=ROUNDING)


def test_every_rank_is_one_position():
    duels = Duels(6)
    ranks = np.arange(duels.size)
    kinds, numbers = duels.lanes(ranks)
    assert np.array_equal(duels.rank(duels.groups(kinds, numbers)), ranks)
    assert np.array_equal(duels.rank(duels.groups(kinds[::-1], 5 - numbers[::-1])), ranks)
