"""What keeps a busy server quick."""

import asyncio
import gc
import time
import weakref

import pytest

from ddd_tui.bots.computer import Computer
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.problems import ProblemError
from ddd_tui.runtime import load
from ddd_tui.ssh import collector
from ddd_tui.ssh.coach import FairCoach
from ddd_tui.table.setup import new_game
from ddd_tui.table.table import Table
from tests.support.hall import eventually, short_config
from tests.support.tables import running


def test_animation_goes_when_the_server_is_busy_and_returns_only_when_it_is_calm(monkeypatch):
    clocks = {"wall": 0.0, "cpu": 0.0}
    monkeypatch.setattr(load, "monotonic", lambda: clocks["wall"])
    monkeypatch.setattr(load, "thread_time", lambda: clocks["cpu"])
    meter, verdicts = load.LoadMeter(), []
    for share in (0.3, 0.8, 0.3, 0.05):
        clocks.update(wall=clocks["wall"] + 60, cpu=clocks["cpu"] + 60 * share)
        verdicts.append(meter.busy)
    assert verdicts == [False, True, True, False]


async def test_survivors_are_frozen_and_swept_up_once_everybody_has_gone(monkeypatch):
    class Knot:
        pass

    monkeypatch.setattr(collector, "_SETTLING_SECONDS", 0)
    monkeypatch.setattr(collector, "_YOUNG_SECONDS", 0)
    thresholds, sweeper = gc.get_threshold(), collector.Collector([])
    try:
        sweeper.start()
        knot = Knot()
        knot.itself, seen = knot, weakref.ref(knot)
        sweeper.note_work()
        await asyncio.sleep(0.01)
        del knot
        gc.collect()
        assert seen()
        sweeper.note_garbage()
        await eventually(lambda: seen() is None)
    finally:
        gc.callbacks.remove(collector._freeze_survivors)
        gc.set_threshold(*thresholds)
        gc.unfreeze()


async def test_with_the_pool_swamped_the_experts_still_move():
    workers = Workers()
    table = Table(new_game(short_config(humans=0, level="expert")))
    bots = Computer(workers, patience=0.001).play(table.join({0, 1}))
    try:
        async with running(workers.run(time.sleep, 60), table.run(), bots):
            await eventually(lambda: table.position.finished)
    finally:
        await workers.close()


async def test_the_coach_is_silent_for_somebody_at_a_rated_game():
    coach = FairCoach(None, lambda: True)
    for question in (coach.hint(None), coach.chances(None), coach.review(None, print)):
        with pytest.raises(ProblemError, match="no_coach"):
            await question
