import json
from random import Random

import pytest

from ddd_tui.bots.protocol import read_answer, request, spelled_out
from ddd_tui.engine import Seating, legal_moves
from ddd_tui.engine.notation import quoted
from tests.support.boards import board, rolled

LANES = """
    O4 .  .  .  .
    .  .  .  .  x
    .  G2 B5 .  .
"""
POSITION = rolled(board(LANES, pool="RRY", places="P", seating=Seating.standard(4)), "R5 Y4")


def test_a_request_is_one_line_with_the_whole_position():
    line, rest = request(POSITION).split(b"\n")
    assert rest == b""
    assert json.loads(line) == {
        "length": 4,
        "order": "RBGYPO",
        "owners": {"R": 0, "B": 1, "G": 2, "Y": 3},
        "neutral": "",
        "round": 3,
        "turn": "R",
        "places": "P",
        "pool": "RRY",
        "roll": ["R5", "Y4"],
        "lanes": [{"space": 0, "dice": ["O4"]}, None, {"space": 2, "dice": ["G2", "B5"]}]
        + [None] * 3,
        "moves": ["Y4 R5 @1", "R5 Y4 @3"],
    }


def test_the_neutral_colour_is_named_and_has_no_owner():
    facts = json.loads(request(board(LANES, pool="RY", seating=Seating.standard(5))))
    assert (facts["neutral"], "".join(facts["owners"]), facts["roll"]) == ("O", "RBGYP", [])


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b" \n"])
def test_an_answer_is_a_member_of_moves(ending):
    assert str(read_answer(b"R5 Y4 @3" + ending, POSITION)) == "R5 Y4 @3"


def test_no_other_bytes_are_an_answer():
    random, offered = Random(1), {str(move).encode() for move in legal_moves(POSITION)}
    for _ in range(2000):
        line = bytearray(b"R5 Y4 @3")
        at = random.randrange(len(line))
        line[at : at + random.randrange(3)] = random.randbytes(random.randrange(3))
        is_offered = bytes(line).strip() in offered
        assert (read_answer(bytes(line), POSITION) is not None) == is_offered


@pytest.mark.parametrize("gap", ["  ", "   ", "\t", "\xa0", " \u200b", " \x00", "\x1b "])
def test_a_wrong_answer_is_never_shown_as_a_right_one(gap):
    line = f"R5 Y4{gap}@3\n".encode()
    assert read_answer(line, POSITION) is None
    assert quoted(spelled_out(line)).startswith(("R5 Y4\\", "R5 Y4 \\"))
