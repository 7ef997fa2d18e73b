"""One SQLite connection on a thread of its own, which commits the waiting writes together."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.server.database_file import code_of

T = TypeVar("T")

_LOCK_MILLISECONDS = 50  # every write queues behind one that waits for another program's lock
_CROWD = 3  # so many writes round one commit mean that many games are going on
_GATHER_SECONDS = 0.02  # then the next commit waits for more, since each costs as much as a move


class StoreError(ProblemError):
    """A query that SQLite has failed, in a player's words."""

    def __init__(self, cause: sqlite3.Error) -> None:
        super().__init__("store.failed", reason=cause)
        self.cause = cause


class _QueuedQuery(NamedTuple):
    work: Callable[[sqlite3.Connection], object]
    writes: bool
    result: "asyncio.Future[Any]"


def connect(path: Path) -> sqlite3.Connection:
    """Its commits survive a power cut, and what it deletes is overwritten."""
    sql = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        for setting in ("synchronous = FULL", "fullfsync = ON", "secure_delete = ON"):
            sql.execute(f"PRAGMA {setting}")
    except sqlite3.Error:
        sql.close()
        raise
    return sql


class ConnectionThread:
    """Jobs run in the order asked. A failure of SQLite comes out as `StoreError`."""

    def __init__(self, path: Path) -> None:
        self.failures = 0
        self._thread = ThreadPoolExecutor(1, "database")
        self._sql = connect(path)
        self._waiting: list[_QueuedQuery] = []
        self._busy = False
        self._patient = False
        self._sql.row_factory = sqlite3.Row
        self._sql.execute("PRAGMA foreign_keys = ON")
        self._wait_for_locks(True)

    def submit(
        self, work: Callable[[sqlite3.Connection], T], *, writes: bool = False
    ) -> asyncio.Future[T]:
        """Work that `writes` runs inside a transaction, and is answered after its commit."""
        loop = asyncio.get_running_loop()
        self._waiting.append(_QueuedQuery(work, writes, result := loop.create_future()))
        if not self._busy:
            self._busy = True
            loop.call_soon(self._hand_over)
        return result

    def truncate_log(self) -> asyncio.Future[bool]:
        """False if somebody is still reading from it."""

        def truncate(sql: sqlite3.Connection) -> bool:
            self._wait_for_locks(False)
            try:
                return not sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]
            finally:
                self._wait_for_locks(True)

        return self.submit(truncate)

    def close(self) -> None:
        self._thread.shutdown()
        jobs, self._waiting = self._waiting, []
        self._deliver(jobs, self._run(jobs))
        self._sql.close()

    def _hand_over(self) -> None:
        """All that has come meanwhile at once, since a commit costs more than many writes."""
        jobs, self._waiting = self._waiting, []
        self._busy, loop = bool(jobs), asyncio.get_running_loop()

        began = loop.time()

        def done(running: asyncio.Future[list[object]]) -> None:
            self._deliver(jobs, running.result())
            if sum(job.writes for job in (*jobs, *self._waiting)) < _CROWD:
                self._hand_over()
            else:
                loop.call_at(began + _GATHER_SECONDS, self._hand_over)

        if jobs:
            loop.run_in_executor(self._thread, self._run, jobs).add_done_callback(done)

    def _run(self, jobs: list[_QueuedQuery]) -> list[object]:
        outcomes: list[object] = []
        for writes, group in groupby(jobs, key=lambda job: job.writes):
            alike = list(group)
            outcomes += self._commit(alike) if writes else map(self._attempt, alike)
        return outcomes

    def _attempt(self, job: _QueuedQuery) -> object:
        try:
            return job.work(self._sql)
        except Exception as error:
            if job.writes and not self._sql.in_transaction:  # SQLite has undone the whole group
                raise
            return error

    def _commit(self, jobs: list[_QueuedQuery]) -> list[object]:
        try:
            with self._sql:
                self._sql.execute("BEGIN IMMEDIATE")
                outcomes = list(map(self._attempt, jobs))
        except Exception as error:
            # While a lock lasts, writes fail at once: every table waiting in turn would stall all.
            locked = isinstance(error, sqlite3.Error) and code_of(error).startswith("SQLITE_BUSY")
            self._wait_for_locks(not locked)
            return [error] * len(jobs)
        self._wait_for_locks(True)
        return outcomes

    def _deliver(self, jobs: list[_QueuedQuery], outcomes: list[object]) -> None:
        for job, outcome in zip(jobs, outcomes, strict=True):
            self.failures += isinstance(outcome, sqlite3.Error)
            if job.result.done():  # its caller was cancelled
                continue
            if isinstance(outcome, sqlite3.Error):
                job.result.set_exception(StoreError(outcome))
            elif isinstance(outcome, Exception):
                job.result.set_exception(outcome)
            else:
                job.result.set_result(outcome)

    def _wait_for_locks(self, patient: bool) -> None:
        if patient != self._patient:
            self._patient = patient
            self._sql.execute(f"PRAGMA busy_timeout = {_LOCK_MILLISECONDS * patient}")
