"""A server's SQLite file, used from two threads so that the event loop never waits for it."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.storage.files import cause_of
from ddd_tui.storage.server.migrations import migrate

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[sqlite3.Connection, P], T]

_LOCK_SECONDS = 0.05  # every write queues behind one that waits for another program's lock


class Database:
    """Opening it migrates an older file. Any failure, then or later, raises `ProblemError`.

    Writes are made one at a time, in the order asked. Reads go on beside them, so that a slow one
    delays no move. With a write-ahead log a commit survives the process being killed.
    """

    def __init__(self, path: Path) -> None:
        try:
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

    async def flushed(self) -> None:
        """Wait until every write that has been asked for has been made, or has failed."""
        await self._writer.idle()

    def close(self) -> None:
        """Finish what was asked, and close the file."""
        self._reader.close()
        self._writer.close()


class _ConnectionThread:
    def __init__(self, path: Path) -> None:
        self._thread = ThreadPoolExecutor(1, "database")
        self._sql = sqlite3.connect(
            path, _LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._sql.row_factory = sqlite3.Row
        self._sql.execute("PRAGMA synchronous = NORMAL")
        self._sql.execute("PRAGMA foreign_keys = ON")

    def submit(
        self, work: Callable[[sqlite3.Connection], T], begin: str | None
    ) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work, begin)

    async def idle(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, lambda: None)

    def close(self) -> None:
        self._thread.shutdown()
        self._sql.close()

    def _transact(self, work: Callable[[sqlite3.Connection], T], begin: str | None) -> T:
        try:
            with self._sql:
                if begin:
                    self._sql.execute(begin)
                return work(self._sql)
        except sqlite3.Error as error:
            raise ProblemError("store.failed", reason=error) from None
