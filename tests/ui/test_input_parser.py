import random

import pytest
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

from ddd_tui.ui.input.parser import InputParser


def keys(messages):
    return [message.key for message in messages if isinstance(message, events.Key)]


def test_a_letter_may_arrive_in_two_pieces():
    parser = InputParser()
    assert parser.feed("é".encode()[:1]) == []
    assert keys(parser.feed("é".encode()[1:])) == ["é"]


@pytest.mark.parametrize(
    "stray", [b"\xff\xfe", b"\xc3", b"\x1b[99999999u", b"\x1b[48;5000;5000;0;0t"]
)
def test_stray_bytes_are_ignored_and_the_next_key_counts(stray):
    parser = InputParser()
    assert parser.feed(stray) == []
    assert keys(parser.feed(b"\x1b[A")) == ["up"]


def test_an_endless_paste_is_dropped_and_not_taken_for_keys():
    parser = InputParser()
    messages = parser.feed(b"\x1b[200~")
    for _ in range(50):
        messages += parser.feed(b"\r" * 1000)
    assert messages + parser.feed(b"\r\x1b[201~") == []
    assert keys(parser.feed(b"x")) == ["x"]


def test_random_bytes_give_only_input_events():
    rng, parser = random.Random(3), InputParser()
    pieces = [b"\x1b", b"[", b"<", b";", b"9", b"0", b"M", b"u", b"~", b"t", b"\xff", b"200", b"a"]
    messages = []
    for _ in range(2000):
        messages += parser.feed(b"".join(rng.choices(pieces, k=5)))
    assert messages
    assert all(isinstance(message, events.InputEvent | events.Paste) for message in messages)


@pytest.mark.parametrize("pieces", [[b"\x1bg\x1b\r"], [b"\x1b", b"g\x1b", b"\r"]])
def test_escape_with_a_key_straight_after_it_is_two_keys(pieces):
    parser = InputParser()
    messages = [message for piece in pieces for message in parser.feed(piece)]
    assert keys(messages) == ["escape", "g", "escape", "enter"]


def test_a_lone_escape_is_a_key_after_a_pause_and_half_an_arrow_is_not():
    parser = InputParser()
    assert keys(parser.feed(b"\x1b") + parser.pause()) == ["escape"]
    assert keys(parser.feed(b"\x1b") + parser.feed(b"[A") + parser.pause()) == ["up"]


def test_an_escape_inside_a_paste_is_no_key_however_the_paste_is_cut():
    data = b"\x1b[200~a\x1bb\x1b[201~x"
    for cut in range(len(data)):
        parser = InputParser()
        paste, *rest = parser.feed(data[:cut]) + parser.feed(data[cut:])
        assert (type(paste), keys(rest)) == (events.Paste, ["x"])


UNKNOWN = [
    b"\x1b[?1;2c",
    b"\x1b[?2026;2$y",
    b"\x1b[104~",
    b"\x1b[1089;5u",
    b"\x1b[12;40R",
    b"\x1b[<35;-1;5M",
    b"\x1b[M gg",
    b"\x1b[201~",
    b"\x1b[" + b"1;" * 40 + b"m",
    b"\x1bOz",
    b"\x1bO2Z",
    b"\x1b]11;rgb:0000/0000/0000\x07",
    b"\x1b]52;c;aGk=\x1b\\",
    b"\x1bP>|XTerm(379)\x1b\\",
    b"\x1b_Gi=1;OK\x1b\\",
]


@pytest.mark.parametrize("sequence", UNKNOWN, ids=repr)
def test_an_unknown_sequence_is_no_key_however_it_is_cut(sequence):
    data = b"a" + sequence + b"x\x1b[A"
    for cut in range(len(data)):
        parser = InputParser()
        assert keys(parser.feed(data[:cut]) + parser.feed(data[cut:])) == ["a", "x", "up"]
        assert parser.patience is None


@pytest.mark.parametrize("begun", [b"\x1b[1;", b"\x1b]11;rgb", b"\x1bP>|X", b"\x1b[200~gg\r"])
def test_what_never_ends_is_given_up_at_a_pause_or_at_ctrl_c(begun):
    waits, leaves = InputParser(), InputParser()
    assert waits.feed(begun) == leaves.feed(begun) == []
    assert 0 < waits.patience < 1
    assert keys(waits.pause() + waits.feed(b"x")) == ["x"]
    assert keys(leaves.feed(b"\x03")) == ["ctrl+c"]


def test_a_paste_without_an_end_is_still_pasted():
    parser = InputParser()
    assert [paste.text for paste in parser.feed(b"\x1b[200~hi") + parser.pause()] == ["hi"]


def test_escape_and_any_key_are_both_heard_and_so_is_the_next():
    for code in range(1, 128):
        parser = InputParser()
        heard = keys(parser.feed(bytes([0x1B, code])) + parser.pause() + parser.feed(b"x"))
        assert (heard[0], len(heard), heard[-1]) == ("escape", 3, "x"), code


def test_no_sequence_that_textual_knows_spills_into_the_next_key():
    parser = InputParser()
    for sequence in ANSI_SEQUENCES_KEYS:
        if sequence.startswith(("\x1b[", "\x1bO")):
            assert keys(parser.feed(sequence.encode() + b"x"))[-1] == "x"
            assert len(keys(parser.feed(sequence.encode()))) <= 2, sequence


def test_ctrl_c_at_the_end_of_a_packet_gets_through_an_unended_paste():
    assert keys(InputParser().feed(b"\x1b[200~ab\x03")) == ["ctrl+c"]


def test_escape_and_then_capitals_are_keys_and_no_sequence():
    parser = InputParser()
    assert keys(parser.feed(b"\x1bPV") + parser.pause()) == ["escape", "P", "V"]
