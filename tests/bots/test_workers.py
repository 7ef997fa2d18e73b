import asyncio
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from ddd_tui.bots.workers import WorkerError, Workers
from tests.support.program import ROOT

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and priorities")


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


async def test_a_death_spares_the_calls_in_other_workers():
    workers = Workers(size=2)
    calls = workers.run(time.sleep, 0.5), workers.run(os._exit, 1)
    slept, died = await asyncio.gather(*calls, return_exceptions=True)
    await workers.close()
    assert slept is None
    assert isinstance(died, WorkerError)


async def test_an_exception_is_the_cause_and_the_worker_goes_on():
    workers = Workers()
    before = await workers.run(os.getpid)
    with pytest.raises(WorkerError) as caught:
        await workers.run(divmod, 1, 0)
    assert caught.value.__cause__.args[0] == "ZeroDivisionError"
    assert await workers.run(os.getpid) == before
    await workers.close()


async def test_closing_ends_a_busy_worker_and_cancels_its_call():
    workers = Workers()
    process = await workers.run(os.getpid)
    call = asyncio.create_task(workers.run(time.sleep, 600))
    await asyncio.sleep(0.05)
    await asyncio.wait_for(workers.close(), 20)
    assert call.cancelled()
    assert not psutil.pid_exists(process)


@posix
async def test_a_worker_is_niced_and_has_our_environment_with_one_blas_thread(monkeypatch):
    for name in ("OPENBLAS_NUM_THREADS", "PYTHONSAFEPATH"):
        monkeypatch.delenv(name, raising=False)
    workers = Workers()
    assert await workers.run(os.nice, 0) == min(os.nice(0) + 15, 19)
    assert await workers.run(os.getenv, "OPENBLAS_NUM_THREADS") == "1"
    assert await workers.run(os.getenv, "PYTHONSAFEPATH") is None
    assert "PYTHONSAFEPATH" not in os.environ
    await workers.close()


PARENT = """
import asyncio, os, sys, time
from ai.levels import data_problem
from ddd_tui.bots.workers import Workers
assert "multiprocessing" not in sys.modules

async def main():
    workers = Workers(2)
    try:
        # As under a running Textual app.
        sys.stderr = type("Captured", (), {"fileno": lambda _: -1, "flush": lambda _: 0})()
        assert await workers.run(data_problem) is None
        sys.stderr = sys.__stderr__
        for stream in (1, 2):
            await workers.run(os.write, stream, b"noise")
        calls = asyncio.gather(workers.run(time.sleep, 600), workers.run(time.sleep, 600))
        await asyncio.sleep(0)  # the second worker is still in its imports
        print("ready", flush=True)
        await calls
    finally:
        await workers.close()

try:
    asyncio.run(main())
except KeyboardInterrupt:
    pass
"""


@posix
@pytest.mark.parametrize("ending", ["ctrl+c", "kill"])
def test_workers_end_with_their_parent_in_silence_and_import_nothing_from_its_folder(
    tmp_path, ending
):
    for module in ("ai/__init__.py", "signal.py"):
        (tmp_path / module).parent.mkdir(exist_ok=True)
        (tmp_path / module).write_text("raise SystemExit('imported')")
    with subprocess.Popen(
        [sys.executable, "-c", f"import sys; sys.path[0] = {str(ROOT)!r}\n{PARENT}"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as parent:
        try:
            assert parent.stdout.readline() == "ready\n"
            children = psutil.Process(parent.pid).children()
            if ending == "kill":
                parent.kill()
            else:
                os.killpg(parent.pid, signal.SIGINT)
            assert parent.communicate(timeout=20)[0] == ""
        finally:
            parent.kill()
    assert len(children) >= 2
    alive = psutil.wait_procs(children, timeout=3)[1]
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
