"""A channel delivers every line once and in order, whatever the broker does."""

import asyncio
from random import Random

import pytest

from ddd_tui.cluster.channel import Channel, Frame
from tests.support.brokers import QUICK, UnreliableBroker


@pytest.mark.parametrize("seed", range(3))
async def test_lines_of_any_size_arrive_once_and_in_order(seed):
    broker, lots, heard = UnreliableBroker(faults=0.3, seed=seed), Random(seed), []
    sender = Channel("a", QUICK, lambda data: broker.publish("there", data), None)
    receiver = Channel("a", QUICK, lambda data: broker.publish("back", data), heard.append)
    broker.subscribe("there", lambda data: receiver.receive(Frame.read(data)))
    broker.subscribe("back", lambda data: sender.receive(Frame.read(data)))
    lines = [
        b"%d" % number * lots.choice((1, 1, 1, 400_000 * (number < 9))) for number in range(200)
    ]
    for line in lines:
        sender.send(line)
        await asyncio.sleep(0)
    async with asyncio.timeout(10):
        while len(heard) < len(lines):
            sender.tick(), receiver.tick()
            await asyncio.sleep(0.002)
    assert heard == lines
    assert max(map(len, broker.carried)) < 1_000_000


@pytest.mark.parametrize("data", [b"", b"a b c\n", b"a.> 1 1\n", b"\xff 1 1\n", b"a 1\n"])
def test_what_is_no_frame_is_passed_over(data):
    assert Frame.read(data) is None
