"""A channel delivers lines in order until one is lost, and then both ends know."""

import pytest

from ddd_tui.cluster.channel import Channel, Frame


def ends(lost=None):
    """Frames arrive at once, but for the one of this number."""
    heard, sizes = [], []

    def carry(data):
        sizes.append(len(data))
        if (frame := Frame.read(data)).number != lost:
            receiver.receive(frame)

    sender = Channel("a", 1, carry, None)
    receiver = Channel("a", 1, lambda data: sender.receive(Frame.read(data)), heard.append)
    return sender, receiver, heard, sizes


async def test_lines_of_any_size_arrive_in_order():
    sender, receiver, heard, sizes = ends()
    for line in (lines := [b"a", b"b" * 3_000_000, b"c"]):
        sender.send(line)
    sender.flush()
    assert (heard, receiver.broken) == (lines, False)
    assert max(sizes) < 1_000_000


@pytest.mark.parametrize("lost", [1, 2, 3])
async def test_a_lost_frame_is_noticed_at_both_ends_even_if_it_was_the_last(lost):
    sender, receiver, heard, _ = ends(lost)
    for line in (lines := [b"a", b"b", b"c"]):
        sender.send(line)
        sender.flush()
    sender.tick(), receiver.tick()
    assert (heard, receiver.broken, sender.broken) == (lines[: lost - 1], True, True)


@pytest.mark.parametrize("data", [b"", b"a b c\n", b"a.> 1 1\n", b"\xff 1 1\n", b"a 1\n"])
def test_what_is_no_frame_is_passed_over(data):
    assert Frame.read(data) is None
