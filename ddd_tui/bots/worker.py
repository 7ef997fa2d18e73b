"""One worker process: a `ProcessPoolExecutor` of size one, set up to be quiet and to end with us.

Each worker has its own executor because the death of any process breaks a whole executor, and
with it the calls of every other player.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from typing import TypeVar

from ddd_tui.runtime.log import CrashError

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

T = TypeVar("T")

_STARTUP_ENVIRONMENT = {
    # Python would look for its first imports in the user's folder.
    "PYTHONSAFEPATH": "1",
    # If we are killed, multiprocessing's resource tracker cleans up, and would say so.
    "PYTHONWARNINGS": "ignore",
}

before_exit = ExitStack()
"""In a worker: callbacks that run, in another thread, when it is stopped or its parent dies."""


class Worker:
    """The process starts with the first call. It exits on `stop`, or when this process dies."""

    def __init__(self, *, keep_stderr: bool) -> None:
        context = multiprocessing.get_context("spawn")
        # An executor can neither end a busy process nor tell it that we were killed. So the
        # worker watches a pipe, and exits when our end closes.
        theirs, self._stop_pipe = context.Pipe(duplex=False)
        environment = {name: os.environ.get(name) for name in _STARTUP_ENVIRONMENT}
        with _startup_settings():
            self._executor = ProcessPoolExecutor(
                1, context, _prepare, (theirs, environment, keep_stderr)
            )
        self._started = False

    def submit(self, call: Callable[[], T]) -> Future[T]:
        """Raises `BrokenExecutor`, here or from the future, once the process has died."""
        if self._started:
            return self._executor.submit(_run, call)
        self._started = True
        with _startup_settings(), _ctrl_c_blocked():
            return self._executor.submit(_run, call)

    def stop(self) -> None:
        self._stop_pipe.close()

    def join(self) -> None:
        """Block until the stopped process has exited."""
        self._executor.shutdown()


@contextmanager
def _startup_settings() -> Iterator[None]:
    """Hold these while starting a process: multiprocessing has no parameters for them."""
    before = {name: os.environ.get(name) for name in _STARTUP_ENVIRONMENT}
    _set_environment(_STARTUP_ENVIRONMENT)
    try:
        # Textual's stand-in for stderr gives -1 as its file number, which cannot be passed on.
        with redirect_stderr(sys.__stderr__):
            yield
    finally:
        _set_environment(before)


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A process started now inherits the block, and so cannot be interrupted in its imports."""
    with ExitStack() as restore:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _set_environment(values: Mapping[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


def _prepare(
    stop_pipe: Connection, environment: Mapping[str, str | None], keep_stderr: bool
) -> None:
    """Runs in the new process, before its first call."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    _set_environment(environment)  # outside bots inherit it
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the pool's size is the limit on cores
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        os.nice(15)  # screens come first
    null = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1) if keep_stderr else (0, 1, 2):
        os.dup2(null, stream)
    threading.Thread(target=_exit_when_closed, args=(stop_pipe,), daemon=True).start()


def _run(call: Callable[[], T]) -> T:
    try:
        return call()
    except Exception as error:
        raise CrashError.of(error) from error


def _exit_when_closed(stop_pipe: Connection) -> None:
    with suppress(OSError):
        stop_pipe.poll(None)  # nothing is ever sent, so this waits for the pipe to close
    try:
        before_exit.close()
    finally:
        os._exit(0)
