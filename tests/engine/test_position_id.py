from random import Random

import pytest

from ddd_tui.engine import (
    Fault,
    Phase,
    Position,
    RuleError,
    Seating,
    apply,
    legal_moves,
    possible_rolls,
    read_position,
    write_position,
)
from ddd_tui.engine.dice import COLOURS
from ddd_tui.engine.position import LENGTHS
from ddd_tui.engine.seating import SHAPES

ID = "RBGYPO.010101.12.2O2R2-6P5G2-8G1P1-6R6P5-4O4Y3-10R5B6.x.R.B2G6"


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_ids_go_to_positions_and_back(shape):
    lots, seen = Random(str(shape)), 0
    for _ in range(6):
        seating = Seating.standard(*shape, lots.sample(COLOURS, 6)).rotated(lots.randrange(6))
        position = Position.opening(seating, lots.choice(LENGTHS))
        while not position.finished:
            position = apply(
                position, lots.choice(possible_rolls(position) or legal_moves(position))
            )
            if position.round > 2 and position.phase is not Phase.ROLL:
                read, seen = read_position(id_ := write_position(position)), seen + 1
                assert write_position(read) == id_
                assert (read.round, read.colour) == (3, position.colour)
                assert legal_moves(read) == legal_moves(position)
                same = position._replace(turns=read.turns, lanes=read.lanes)
                assert read == same
                assert [ln.dice for ln in read.lanes] == [ln.dice for ln in position.lanes]
    assert seen > 100


@pytest.mark.parametrize(
    "text",
    [
        ID.lower(),
        ID.upper(),
        f"  {ID}\r\n",
        ID.replace("B2G6", "G6B2"),
        f"https://derby.example.org/position/{ID}",
        f"http://[::1]:8080/position/{ID}/?from=chat#top",
    ],
)
def test_an_id_is_read_as_people_paste_it(text):
    assert write_position(read_position(text)) == ID


def test_with_five_colours_the_last_empty_lane_is_the_unused_one():
    position = read_position("RBGYP.01234.12.x-0B1-x-0Y1-0P1-0G1.R.B")
    assert [lane.closed for lane in position.lanes[:3]] == [True, False, False]


@pytest.mark.parametrize(
    ("old", "new", "field", "fault"),
    [
        (ID, "nonsense", None, Fault.NOT_AN_ID),
        (".B2G6", ".B2G6.x", None, Fault.NOT_AN_ID),
        ("RBGYPO", "RBGYPR", "order", Fault.COLOUR_TWICE),
        ("RBGYPO", "RBGYPX", "order", Fault.BAD_COLOUR),
        ("RBGYPO", "RBG", "order", Fault.BAD_SEATING),
        ("010101", "01010", "owners", Fault.BAD_OWNERS),
        ("010101", "020202", "owners", Fault.BAD_SEATING),
        ("010101", "000111", "owners", Fault.NOT_ALTERNATING),
        ("010101", "n01234", "owners", Fault.NEUTRAL_NOT_LAST),
        ("010101", "0123nn", "owners", Fault.BAD_SEATING),
        (".12.", ".13.", "length", Fault.BAD_LENGTH),
        (".12.", ".١٢.", "length", Fault.BAD_LENGTH),
        ("2O2R2-", "", "lanes", Fault.SIX_LANES),
        ("2O2R2", "O2R2", "lanes", Fault.BAD_LANE_ENTRY),
        ("2O2R2", "3O2R2", "lanes", Fault.BAD_SPACE),
        ("2O2R2", "12O2R2", "lanes", Fault.BAD_SPACE),
        ("2O2R2", "0O2R2", "lanes", Fault.DICE_ON_LANE),
        ("2O2R2", "2R2", "lanes", Fault.DICE_ON_LANE),
        ("2O2R2", "2O2R", "lanes", Fault.BAD_DICE),
        ("2O2R2", "2O7R2", "lanes", Fault.BAD_NUMBER),
        ("2O2R2", "2R2R2", "lanes", Fault.FOURTH_DIE),
        ("RBGYPO.010101", "RBGYP.01234", "lanes", Fault.NO_UNUSED_LANE),
        ("2O2R2", "x", "places", Fault.PLACES_AND_LANES),
        (".x.", ".G.", "places", Fault.PLACES_AND_LANES),
        (".R.", ".RB.", "turn", Fault.ONE_COLOUR),
        (".R.", "..", "turn", Fault.ONE_COLOUR),
        ("B2G6", "B2", "roll", Fault.TWO_DICE),
        ("B2G6", "B2R6", "roll", Fault.FOURTH_DIE),
    ],
)
def test_a_bad_id_is_refused_with_its_field(old, new, field, fault):
    with pytest.raises(RuleError) as refusal:
        read_position(ID.replace(old, new, 1))
    assert (refusal.value.field, refusal.value.fault) == (field, fault)


def test_the_neutral_colour_has_no_turn_and_round_2_has_no_id():
    with pytest.raises(RuleError, match=Fault.NEUTRAL_HAS_NO_TURN):
        read_position(ID.replace("010101", "01234n").replace(".R.", ".O."))
    with pytest.raises(RuleError, match=Fault.NO_ID_YET):
        write_position(Position.opening(Seating.standard(2)))
