from ddd_tui.engine import Colour, Take, read_step
from ddd_tui.engine.outcomes import Outcome
from ddd_tui.engine.picks import duel_picks
from ddd_tui.ui.input.held_keys import HeldKeys
from ddd_tui.ui.model.cursors import SWAP, Answer, Picking, Placing, Typing
from tests.support import moments

R, B, G = Colour.RED, Colour.BLUE, Colour.GREEN


def placing(*moves, gifts=()):
    return Placing.begin(tuple(Outcome(read_step(move), gift=move in gifts) for move in moves))


DOUBLE = ("R5 B5 @1", "B5 R5 @1", "R5 B5 @4", "B5 R5 @4")


def test_up_and_down_change_the_lane_and_keep_the_leader():
    assert str(placing(*DOUBLE).step(0, 1).at.move) == "R5 B5 @4"


def test_left_and_right_change_the_leader_and_keep_the_lane():
    assert str(placing(*DOUBLE).step(0, 1).step(1, 0).at.move) == "B5 R5 @4"
    assert str(placing(*DOUBLE).point(SWAP, clicked=True).at.move) == "B5 R5 @1"


def test_the_other_leader_is_sought_on_the_nearest_lane():
    assert str(placing("R5 B2 @1", "B2 R5 @3", "B2 R5 @6").step(-1, 0).at.move) == "B2 R5 @3"


def test_a_lanes_number_goes_there_and_again_turns_the_pair_round():
    cursor = placing(*DOUBLE).type("4")
    assert str(cursor.at.move) == "R5 B5 @4"
    assert str(cursor.type("4").at.move) == "B5 R5 @4"
    assert cursor.type("2") == cursor


def test_arriving_on_a_lane_never_offers_its_gift_first():
    cursor = placing(*DOUBLE, gifts=["R5 B5 @4"])
    assert str(cursor.step(0, 1).at.move) == "B5 R5 @4"
    assert str(placing(*DOUBLE, gifts=["R5 B5 @1"]).at.move) == "B5 R5 @1"


def test_the_cursor_starts_on_ones_own_finish_and_on_a_rivals_win_only_if_it_must():
    loses, gives, plain, wins = choices = (
        Outcome(read_step("R5 B5 @1"), home=B, winner=1, gift=True),
        Outcome(read_step("R5 G5 @2"), home=G, gift=True),
        Outcome(read_step("B5 R5 @3")),
        Outcome(read_step("B5 R5 @4"), home=R, winner=0),
    )
    assert [Placing.begin(choices[:n]).at for n in (1, 2, 3, 4)] == [loses, gives, plain, wins]


def test_a_die_that_is_not_in_the_pool_cannot_be_taken():
    cursor = Picking((R, B, B), R).type("r")
    assert cursor.type("r") == cursor.type("g") == cursor
    assert cursor.at == B


def test_arrows_and_enter_take_put_back_and_roll():
    cursor = Picking((R, B, G), R).confirm().confirm()
    assert cursor.taken == (R, B)
    assert cursor.step(0, -1).step(1, 0).confirm().confirm() == Answer(Take((R, G)))


def test_real_dice_are_typed_in_the_order_of_the_hand():
    cursor = Typing((R, B)).type("7").type("6").type("1").back().type("2")
    assert cursor.confirm() == Answer(read_step("R6 B2 ?"))


def test_a_held_key_is_told_from_one_pressed_again_or_typed_ahead():
    def held(*times):
        keys = HeldKeys()
        return [keys.is_held("enter", 100 + time) for time in times]

    assert held(0, 0.5, 0.533, 0.566, 0.567) == [False, False, True, True, True]
    assert not any(held(0, 0.15, 0.3))
    assert not any(held(0, 0.001, 0.002))


def test_typing_on_after_a_whole_roll_begins_it_again():
    assert Typing((R,)).type("6").type("2").confirm() == Answer(read_step("R2 ?"))


def picking_in(position):
    return Picking.begin(position, duel_picks(position))


def test_a_duel_has_whole_picks_on_three_keys_unless_the_pool_lacks_the_dice():
    position = moments.game_until(lambda p: moments.picking(p) and len(set(p.pool)) == 6).position
    own, cursor = position.seating.seats[0], picking_in(position)
    picks = [cursor.type(key).value.colours for key in "123"]
    assert [sum(colour in own for colour in pick) for pick in picks] == [0, 1, 2]
    only_own = picking_in(position._replace(pool=tuple(c for c in position.pool if c in own)))
    assert only_own.type("1") == only_own.type("2") == only_own
    assert not picking_in(moments.game_until(moments.picking, players=3).position).quick
