"""Shares a contest's games out among processes.

A job stops, and ends its outside bots, when the parent's end of its pipe closes. That covers a
fault in another job, Ctrl+C, and even a parent that is killed.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import wait
from typing import cast

from ddd_tui.arena.contest import Contest
from ddd_tui.arena.referee import Result, play_games
from ddd_tui.bus.problems import Problem, ProblemError

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection


@contextmanager
def play_in_jobs(contest: Contest, jobs: int) -> Iterator[Iterator[Result]]:
    """The results, in the order in which the games end. No process outlives the block."""
    context = multiprocessing.get_context("spawn")
    owed: dict[Connection, int] = {}
    with ExitStack() as started, ExitStack() as pipes:
        for job in range(min(jobs, contest.games)):
            games = range(job, contest.games, jobs)
            ours, theirs = context.Pipe()
            pipes.callback(ours.close)
            owed[ours] = len(games)
            process = context.Process(target=_work, args=(contest, games, theirs))
            with theirs, _deaf_to_ctrl_c():
                process.start()
                started.callback(process.join)
        yield _results(owed)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started now inherits this, and so cannot be interrupted in its imports."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _results(owed: dict[Connection, int]) -> Iterator[Result]:
    """Read each pipe to its end, so that a job has time to let its bots finish."""
    while owed:
        for pipe in cast(list[Connection], wait(list(owed))):
            try:
                message: Result | Problem = pipe.recv()
            except (EOFError, OSError):
                if owed.pop(pipe):
                    raise ProblemError("error.job_died") from None
                continue
            if isinstance(message, Problem):
                raise ProblemError(message.key, **message.facts)
            owed[pipe] -= 1
            yield message


def _work(contest: Contest, games: range, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass this on
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the number of jobs is the limit on cores
    with suppress(ConnectionError, asyncio.CancelledError):  # the parent has stopped listening
        try:
            asyncio.run(_play_for(parent, contest, games))
        except ProblemError as error:
            parent.send(error.problem)


async def _play_for(parent: Connection, contest: Contest, games: range) -> None:
    loop = asyncio.get_running_loop()
    playing = asyncio.create_task(play_games(contest, games, parent.send))

    def watch() -> None:
        with suppress(OSError):
            parent.poll(None)  # the parent sends nothing, so this waits for the pipe to close
        with suppress(RuntimeError):  # the loop has ended already
            loop.call_soon_threadsafe(playing.cancel)

    threading.Thread(target=watch, daemon=True).start()
    await playing
