import asyncio
import json
import re

import pytest

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.problems import ProblemError
from tests.support.games import opening
from tests.support.lobby import eventually


async def test_an_exception_in_a_worker_is_logged_and_becomes_a_problem(caplog):
    caplog.set_level("INFO", logger="ddd_tui")
    workers = Workers()
    with pytest.raises(ProblemError, match=r"coach\.failed"):
        await WorkerCoach(workers).hint(opening().position)  # nobody has rolled yet
    await workers.close()
    assert "crash call=hint error=ValueError" in caplog.text
    assert "judging.py:" in caplog.text


async def test_a_worker_that_fails_after_its_caller_gave_up_is_logged(caplog):
    caplog.set_level("INFO", logger="ddd_tui")
    workers = Workers()
    asking = asyncio.create_task(workers.run(json.loads, "paprika"))
    await asyncio.sleep(0)
    asking.cancel()
    await eventually(lambda: caplog.text)
    await workers.close()
    assert re.search(r"crash error=JSONDecodeError at=\S*decoder.py:\d+", caplog.text)
