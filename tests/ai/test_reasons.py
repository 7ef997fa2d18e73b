"""Whatever move is called best, the reason given for it is true. The engine is the judge."""

from ai.reasons import Reason, explain
from ddd_tui.engine import Phase, apply, legal_moves, possible_rolls
from tests.ai.games import PHANTOMS, SEATINGS, board, game


def own(position, colours):
    return sum(colour in position.seating.sides[position.mover] for colour in colours)


def home(position, move):
    """The colour that the move brings home, if any."""
    return "".join(apply(position, move).places[len(position.places) :])


def near(position):
    lanes = enumerate(position.lanes, start=1)
    return {n: lane.front.number for n, lane in lanes if lane.space == position.length - 2}


def others(position):
    return [(move, apply(position, move)) for move in legal_moves(position)]


def winning_rolls(position, take):
    taken = apply(position, take)
    rolled = [apply(taken, roll) for roll in possible_rolls(taken)]
    return sum(any(own(at, home(at, move)) for move in legal_moves(at)) for at in rolled)


def only_move(position, move, after):
    assert legal_moves(position) == (move,)


def all_alike(position, move, after):
    assert position.round == 1


def rolls_for_home(position, move, after, rolls, numbers):
    assert set(numbers) == set(near(position).values())
    if position.turns % 16 == 0:  # playing out every roll of every pick is slow
        assert rolls == winning_rolls(position, move) > 0
        assert rolls == max(winning_rolls(position, take) for take in legal_moves(position))


def takes_last_die(position, move, after, colour):
    assert colour in move.colours
    assert not own(position, move.colours)
    (rival,) = (side for side in position.seating.sides if colour in side)
    assert all(position.pool.count(each) == move.colours.count(each) for each in rival)


def spends_rivals(position, move, after, count):
    assert not own(position, move.colours)
    assert count == own(position, position.pool) > 0


def comes_home(position, move, after, colour, lane, place):
    assert after.places[place - 1 :] == (colour,) == tuple(home(position, move))
    assert own(position, colour)
    assert lane == move.lane


def harmless_gift(position, move, after, colour, lane):
    assert (home(position, move), move.lane) == (colour, lane)
    assert after.winner is None
    assert not after.finished
    assert any(end.winner not in (None, position.mover) for _, end in others(position))


def avoids_gift(position, move, after, colour, lane):
    assert not home(position, move)
    assert not own(position, colour)
    assert (colour, lane) in [(home(position, other), other.lane) for other, _ in others(position)]


def next_cannot_finish(position, move, after, colour, lane, number):
    assert (move.lane, near(after)[lane], after.colour) == (lane, number, colour)
    assert after.phase is Phase.TAKE
    assert not own(after, after.pool)


def shares_number(position, move, after, lane, number, other):
    assert near(after)[lane] == near(position)[other] == number
    assert move.lane == lane != other
    assert set(near(after).values()) == set(near(position).values())


def keeps_finish_shut(position, move, after, lane):
    assert not near(after)
    assert any(lane in near(end) for _, end in others(position))


def frees_own_dice(position, move, after, count, lane):
    assert move.lane == lane
    assert count == own(position, [die.colour for die in position.lane(lane).dice])
    assert count > own(position, [die.colour for die in after.lane(lane).dice])


def best_chance(position, move, after):
    assert len(legal_moves(position)) > 1


def test_every_kind_of_reason_is_given_and_is_always_true():
    lanes = "4 Y1 O4, 2 P3 P6, 10 G2 B5, 2 Y3 O3, 2 B2 G6, 2 O2 R3"
    asked = [board(lanes, "YP", "Y5 P5 ?", seating=PHANTOMS)]
    for seating in SEATINGS:
        for seed in range(3):
            asked += [position for position, _ in game(seating, seed).history()]
    given = set()
    for position in asked:
        for move in legal_moves(position):
            reason, facts = explain(position, move)
            globals()[reason](position, move, apply(position, move), **facts)
            given.add(reason)
    assert given == set(Reason)
