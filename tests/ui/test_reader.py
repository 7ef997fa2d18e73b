import random

import pytest
from textual import events

from ddd_tui.ui.reader import InputParser


def keys(messages):
    return [message.key for message in messages if isinstance(message, events.Key)]


def test_a_letter_may_arrive_in_two_pieces():
    reader = InputParser()
    assert reader.feed("é".encode()[:1]) == []
    assert keys(reader.feed("é".encode()[1:])) == ["é"]


@pytest.mark.parametrize(
    "stray", [b"\xff\xfe", b"\xc3", b"\x1b[99999999u", b"\x1b[48;5000;5000;0;0t"]
)
def test_stray_bytes_are_ignored_and_the_next_key_counts(stray):
    reader = InputParser()
    assert reader.feed(stray) == []
    assert keys(reader.feed(b"\x1b[A")) == ["up"]


def test_an_endless_paste_is_dropped_and_not_taken_for_keys():
    reader = InputParser()
    messages = reader.feed(b"\x1b[200~")
    for _ in range(50):
        messages += reader.feed(b"\r" * 1000)
    assert messages + reader.feed(b"\r\x1b[201~") == []
    assert keys(reader.feed(b"x")) == ["x"]


def test_random_bytes_give_only_input_events():
    rng, reader = random.Random(3), InputParser()
    pieces = [b"\x1b", b"[", b"<", b";", b"9", b"0", b"M", b"u", b"~", b"t", b"\xff", b"200", b"a"]
    messages = []
    for _ in range(2000):
        messages += reader.feed(b"".join(rng.choices(pieces, k=5)))
    assert messages
    assert all(isinstance(message, events.InputEvent | events.Paste) for message in messages)
