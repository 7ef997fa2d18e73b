"""A bounded pool of processes for anything that would stall a screen.

These are plain subprocesses rather than a `ProcessPoolExecutor`, because they can be started on
demand under a running Textual app, and end by themselves if the program is killed.
"""

import asyncio
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

from ddd_tui.bots import worker

P = ParamSpec("P")
T = TypeVar("T")

Process = asyncio.subprocess.Process
_IMPORT_ROOT = Path(__file__).parents[2]


class WorkerError(Exception):
    """A worker could not start, or died before it answered."""


class Workers:
    def __init__(self, size: int = 1) -> None:
        self._free = asyncio.Semaphore(size)
        self._idle: list[Process] = []
        self._jobs: set[asyncio.Task[object]] = set()

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module-level function in a worker, waiting for a free one."""
        request = pickle.dumps((function, args, kwargs))
        await self._free.acquire()
        # A worker outlives its first caller, whose context would keep a whole app alive.
        job = asyncio.create_task(self._ask(request), context=Context())
        self._jobs.add(job)
        job.add_done_callback(self._release)
        # If the caller gives up, the worker still finishes, and so stays in step with its pipe.
        return cast(T, await asyncio.shield(job))

    async def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        while self._idle:
            await _stop(self._idle.pop())

    def _release(self, job: asyncio.Task[object]) -> None:
        self._jobs.discard(job)
        self._free.release()
        if not job.cancelled():
            job.exception()  # counts as seen, even if the caller has gone

    async def _ask(self, request: bytes) -> object:
        process = self._idle.pop() if self._idle else await _start()
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(worker.framed(request))
            size = int.from_bytes(await process.stdout.readexactly(worker.SIZE_BYTES))
            answer = await process.stdout.readexactly(size)
        except (OSError, asyncio.IncompleteReadError) as error:
            await _stop(process)
            raise WorkerError from error
        except asyncio.CancelledError:
            await _stop(process)
            raise
        self._idle.append(process)
        return pickle.loads(answer)


async def _start() -> Process:
    try:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", worker.__name__),
            cwd=_IMPORT_ROOT,  # so that a folder called `ai` where the user stands is not imported
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
    except OSError as error:
        raise WorkerError from error


async def _stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()
