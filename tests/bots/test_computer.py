import asyncio
import time

import pytest

from ai import levels
from ddd_tui.bots.computer import Computer
from ddd_tui.bots.workers import WorkerError, Workers
from ddd_tui.bus.commands import PlayOut
from ddd_tui.config.setup import continued, new_game
from ddd_tui.table.runner import run_table
from ddd_tui.table.table import Table
from tests.support.games import opening, short_record
from tests.support.lobby import eventually, short_config
from tests.support.tables import running, settled


class DyingWorkers:
    async def run(self, *call):
        raise WorkerError from ZeroDivisionError()


class StuckWorkers:
    async def run(self, *call):
        await asyncio.Event().wait()


async def steps_of(kind, computer):
    table = Table(opening(kind=kind, length=6))
    watcher = table.join()
    async with running(run_table(table, computer.decide)):
        while not (await settled(watcher)).view.position.finished:
            continue
    return table.record.steps


@pytest.mark.parametrize("workers", [DyingWorkers(), StuckWorkers()])
async def test_the_heuristic_answers_for_a_worker_that_does_not(workers):
    assert levels.thinks_long("expectimax")
    computer = Computer(workers, patience=0.001)
    assert await steps_of("expectimax", computer) == await steps_of("heuristic", computer)


async def test_a_workers_exception_is_logged(caplog):
    caplog.set_level("INFO", logger="ddd_tui")
    await steps_of("expectimax", Computer(DyingWorkers()))
    assert "crash call=expectimax error=ZeroDivisionError" in caplog.text


async def test_the_heuristic_plays_for_a_level_that_this_version_lacks():
    computer = Computer(DyingWorkers())
    assert await steps_of("oracle", computer) == await steps_of("heuristic", computer)


async def test_the_computer_plays_out_a_game_whose_winner_is_known():
    table = Table(continued(short_record(13)))
    anna = table.join({0})
    anna.send(PlayOut())
    async with running(run_table(table, Computer(DyingWorkers()).decide)):
        while not (view := (await settled(anna)).view).position.finished:
            continue
    assert view.covered == {0}


async def test_with_the_pool_swamped_the_experts_still_move():
    workers = Workers()
    table = Table(new_game(short_config(humans=0, level="expert")))
    bots = Computer(workers, patience=0.001)
    try:
        async with running(workers.run(time.sleep, 60), run_table(table, bots.decide)):
            await eventually(lambda: table.position.finished)
    finally:
        await workers.close()
