import pytest

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.problems import ProblemError
from tests.support.games import opening


async def test_an_exception_in_a_worker_is_logged_and_becomes_a_problem(caplog):
    caplog.set_level("INFO", logger="ddd_tui")
    workers = Workers()
    with pytest.raises(ProblemError, match=r"coach\.failed"):
        await WorkerCoach(workers).hint(opening().position)  # nobody has rolled yet
    await workers.close()
    assert "crash call=hint error=ValueError" in caplog.text
