"""A server pays for a full collection only after connections have closed."""

import asyncio
import gc
import sys

import pytest

from ddd_tui.runtime import garbage
from tests.support.lobby import eventually
from tests.support.server import press_enter_until, server
from tests.support.tables import running


@pytest.fixture
def collector():
    """Put back as it was."""
    thresholds = gc.get_threshold()
    yield
    gc.unfreeze()
    gc.set_threshold(*thresholds)


async def test_game_after_game_leaves_nothing_for_a_full_collection(home, collector):
    async def play(games):
        for _ in range(games):
            await press_enter_until(lambda: "Record:" in anna.text, [anna])
            await anna.until("ACCURACY")
            await anna.press("\r", "FINISH")

    async with server(home) as host:
        anna = await host.open()
        await anna.press("g", "FINISH")
        await play(2)
        gc.collect()
        gc.set_threshold(700, 10, 10**9)
        await play(3)
        gc.collect(1)
        assert gc.collect() < 100  # objects, of the thousands that a game makes


async def test_the_old_are_collected_once_the_heap_has_doubled(monkeypatch, collector):
    def full_collections():
        return gc.get_stats()[2]["collections"] - before

    async def grown_to(size):
        blocks[0] = size
        await asyncio.sleep(0.05)
        return full_collections()

    blocks, before = [1_000_000], gc.get_stats()[2]["collections"]
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks[0])
    monkeypatch.setattr(garbage, "_YOUNG_SECONDS", 0)
    async with running(garbage.collect_garbage()):
        assert await grown_to(1_000_000) == 0
        assert await grown_to(1_400_000) == 0
        blocks[0] = 3_000_000
        await eventually(full_collections)
        assert await grown_to(4_900_000) == 1
        blocks[0] = 5_100_000
        await eventually(lambda: full_collections() == 2)
