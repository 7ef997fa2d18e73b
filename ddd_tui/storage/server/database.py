"""A server's SQLite file, used from two threads so that the event loop never waits for it."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.storage.files import cause_of
from ddd_tui.storage.server.migrations import migrate

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[sqlite3.Connection, P], T]

_LOCK_SECONDS = 0.05  # every write queues behind one that waits for another program's lock
_HEADER_BYTES = 100


class Database:
    """Opening it migrates an older file. Any failure, then or later, raises `ProblemError`.

    Writes are made one at a time, in the order asked. Reads go on beside them, so that a slow one
    delays no move. With a write-ahead log a commit survives the process being killed.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            _check_not_emptied(path)
            if not path.exists():
                path.touch(mode=0o600)  # it holds the games' seeds
            with closing(sqlite3.connect(path, isolation_level=None)) as sql:
                migrate(sql, path)
                sql.execute("PRAGMA journal_mode = WAL")
            self._writer = _ConnectionThread(path)
            self._reader = _ConnectionThread(path)
        except OSError as error:
            raise ProblemError("store.unusable", path=path, cause=cause_of(error)) from None
        except sqlite3.Error as error:
            cause = Problem.about("cause.other", reason=error)
            raise ProblemError("store.unusable", path=path, cause=cause) from None

    def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Run a function on one snapshot, which has every write that was awaited before."""
        return self._reader.submit(lambda sql: query(sql, *args, **kwargs), "BEGIN")

    def read_in_turn(
        self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """A short `read` among the writes: it sees those before it, and answers before the rest."""
        return self._writer.submit(lambda sql: query(sql, *args, **kwargs), "BEGIN")

    def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Run a function as one transaction: if it raises, nothing is stored."""
        return self._writer.submit(lambda sql: query(sql, *args, **kwargs), "BEGIN IMMEDIATE")

    def write_one(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """A cheaper `write` for a function of a single statement, which is atomic by itself."""
        return self._writer.submit(lambda sql: query(sql, *args, **kwargs), begin=None)

    @property
    def failed_writes(self) -> int:
        return self._writer.failures

    def for_host(self, error: ProblemError) -> ProblemError:
        """A failed query as the host is told of it: with the file's path, and what to do."""
        cause = Problem.about("cause.other", reason=error.problem.facts.get("reason"))
        return ProblemError("store.unusable", path=self._path, cause=cause)

    async def flushed(self) -> None:
        """Wait until every write that has been asked for has been made, or has failed."""
        await self._writer.idle()

    async def empty_log(self) -> None:
        """Rid the write-ahead log of what has been deleted, unless a reader still needs it."""
        await self.write_one(lambda sql: sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").close())

    def close(self) -> None:
        """Finish what was asked, and close the file."""
        self._reader.close()
        self._writer.close()


def _check_not_emptied(path: Path) -> None:
    """SQLite would take such a file for a new one, and throw its write-ahead log away."""
    log = path.with_name(f"{path.name}-wal")
    if path.stat().st_size < _HEADER_BYTES if path.exists() else log.exists():
        raise ProblemError("store.emptied", path=path, log=log.name)


class _QueuedQuery(NamedTuple):
    work: Callable[[sqlite3.Connection], object]
    begin: str | None
    result: "asyncio.Future[Any]"


class _ConnectionThread:
    def __init__(self, path: Path) -> None:
        self._thread = ThreadPoolExecutor(1, "database")
        self._sql = sqlite3.connect(
            path, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        self.failures = 0
        self._waiting: list[_QueuedQuery] = []
        self._busy = False
        self._locked_out = False
        self._sql.row_factory = sqlite3.Row
        self._sql.execute("PRAGMA synchronous = NORMAL")
        self._sql.execute("PRAGMA foreign_keys = ON")
        self._sql.execute("PRAGMA secure_delete = ON")  # or deleted names would stay in the file

    def submit(
        self, work: Callable[[sqlite3.Connection], T], begin: str | None
    ) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        self._waiting.append(_QueuedQuery(work, begin, result := loop.create_future()))
        if not self._busy:
            self._busy = True
            loop.call_soon(self._hand_over)
        return result

    async def idle(self) -> None:
        await self.submit(lambda sql: None, begin=None)

    def close(self) -> None:
        self._thread.shutdown()
        jobs, self._waiting = self._waiting, []
        self._deliver(jobs, self._run(jobs))
        self._sql.close()

    def _hand_over(self) -> None:
        """All that has come meanwhile at once, since waking the thread costs more than a write."""
        jobs, self._waiting = self._waiting, []
        self._busy = bool(jobs)

        def done(running: asyncio.Future[list[object]]) -> None:
            self._deliver(jobs, running.result())
            self._hand_over()

        if jobs:
            loop = asyncio.get_running_loop()
            loop.run_in_executor(self._thread, self._run, jobs).add_done_callback(done)

    def _run(self, jobs: list[_QueuedQuery]) -> list[object]:
        outcomes: list[object] = []
        for job in jobs:
            try:
                outcomes.append(self._transact(job.work, job.begin))
            except Exception as error:
                outcomes.append(error)
        return outcomes

    def _deliver(self, jobs: list[_QueuedQuery], outcomes: list[object]) -> None:
        for job, outcome in zip(jobs, outcomes, strict=True):
            if job.result.done():  # its caller was cancelled
                continue
            if isinstance(outcome, Exception):
                job.result.set_exception(outcome)
            else:
                job.result.set_result(outcome)

    def _transact(self, work: Callable[[sqlite3.Connection], T], begin: str | None) -> T:
        try:
            with self._sql:
                if begin:
                    self._sql.execute(begin)
                result = work(self._sql)
        except sqlite3.Error as error:
            self.failures += 1
            self._note_lock(getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY)
            raise ProblemError("store.failed", reason=error) from None
        self._note_lock(False)
        return result

    def _note_lock(self, locked_out: bool) -> None:
        """While a lock lasts, writes fail at once: every table waiting in turn would stall all."""
        if locked_out != self._locked_out:
            self._locked_out = locked_out
            milliseconds = 0 if locked_out else round(1000 * _LOCK_SECONDS)
            self._sql.execute(f"PRAGMA busy_timeout = {milliseconds}")
