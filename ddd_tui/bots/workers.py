"""A bounded pool of processes, for work that would stall a screen and for the arena's games."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from ddd_tui.runtime.log import log_crash

if TYPE_CHECKING:
    from ddd_tui.bots.worker import Worker

P = ParamSpec("P")
T = TypeVar("T")


class WorkerError(Exception):
    """A worker could not start, died, or raised an exception. `__cause__` tells which."""


class Workers:
    """Up to `size` processes, each started when it is first needed and replaced if it dies.

    Their output is discarded, except for standard error with `keep_stderr`.
    """

    def __init__(self, size: int = 1, *, keep_stderr: bool = False) -> None:
        self._keep_stderr = keep_stderr
        self._free = asyncio.Semaphore(size)
        self._idle: list[Worker] = []
        self._busy: dict[asyncio.Future[Any], Worker] = {}

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module-level function in a worker, waiting for a free one."""
        await self._free.acquire()
        try:
            worker = self._idle.pop() if self._idle else self._new_worker()
            call = asyncio.wrap_future(worker.submit(partial(function, *args, **kwargs)))
        except Exception as error:
            self._free.release()
            raise WorkerError from error
        self._busy[call] = worker
        call.add_done_callback(self._release)
        try:
            # A running call cannot be stopped, so its worker stays busy if the caller gives up.
            return await asyncio.shield(call)
        except asyncio.CancelledError:
            call.add_done_callback(_log_failure)  # nobody else will hear of it
            raise
        except Exception as error:
            raise WorkerError from error

    def prepare(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> None:
        """Before any `run`: start a worker on a call whose result it keeps, to save time later."""
        with suppress(Exception):  # the real call meets the same failure, and reports it
            self._idle.append(worker := self._new_worker())
            worker.submit(partial(function, *args, **kwargs))

    async def close(self) -> None:
        """End every worker, busy or not. The calls under way are cancelled."""
        workers, self._idle = [*self._idle, *self._busy.values()], []
        while self._busy:
            self._busy.popitem()[0].cancel()
        for worker in workers:
            worker.stop()
        for worker in workers:
            await asyncio.to_thread(worker.join)

    def _new_worker(self) -> "Worker":
        from ddd_tui.bots.worker import Worker  # multiprocessing would delay the first frame

        return Worker(keep_stderr=self._keep_stderr)

    def _release(self, call: asyncio.Future[Any]) -> None:
        worker = self._busy.pop(call, None)
        error = None if call.cancelled() else call.exception()
        if worker and not isinstance(error, BrokenExecutor):
            self._idle.append(worker)
        self._free.release()


def _log_failure(call: asyncio.Future[Any]) -> None:
    if not call.cancelled() and (error := call.exception()):
        log_crash(error)
