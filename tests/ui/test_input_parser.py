import random

import pytest
from textual import events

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
