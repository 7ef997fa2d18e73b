import asyncio
import os

import psutil
import pytest

from ddd_tui.bots.workers import WorkerError, Workers


async def test_a_worker_is_kept_for_many_calls_and_ends_with_the_pool():
    workers = Workers(size=1)
    ids = set(await asyncio.gather(*(workers.run(os.getpid) for _ in range(3))))
    await workers.close()
    assert len(ids) == 1
    assert not psutil.pid_exists(ids.pop())


async def test_a_worker_that_dies_is_reported_and_replaced():
    workers = Workers()
    with pytest.raises(WorkerError):
        await workers.run(os._exit, 1)
    assert await workers.run(pow, 2, 5) == 32
    await workers.close()
