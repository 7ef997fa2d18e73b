"""A server's SQLite file, used from two threads so that the event loop never waits for it."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from ddd_tui.bus.problems import ProblemError
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import copies, migrations
from ddd_tui.storage.server import database_file as file
from ddd_tui.storage.server.connection_thread import ConnectionThread, StoreError, connect
from ddd_tui.storage.server.folder import drafting

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[sqlite3.Connection, P], T]

LOG_RETRY_SECONDS = 0.5
_VACUUMED_AT_ONCE = 8 * 2**20  # bytes; every move waits meanwhile


class Database:
    """Opening it migrates an older file. Any failure, then or later, raises `ProblemError`.

    Writes are made in the order asked, and are on the disk when they return. Reads go on beside
    them, so that a slow one delays no move. A file that is refused is left as it was.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._emptying: asyncio.Task[None] | None = None
        with file.naming_failures(path):
            file.check_log(path)
            if not path.exists():
                with drafting(path) as draft, closing(connect(draft)) as sql:
                    migrations.migrate(sql, path)
            _prepare(path)
            self._writer = ConnectionThread(path)
            self._reader = ConnectionThread(path)

    def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Run a function on one snapshot, which has every write that was awaited before."""
        return self._reader.submit(_on_snapshot(lambda sql: query(sql, *args, **kwargs)))

    def read_in_turn(
        self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """A short `read` among the writes: it sees those before it, and answers before the rest."""
        return self._writer.submit(_on_snapshot(lambda sql: query(sql, *args, **kwargs)))

    def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """Run a function as one step: if it raises, nothing of it is stored."""
        return self._writer.submit(_atomic(lambda sql: query(sql, *args, **kwargs)), writes=True)

    def write_one(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """A cheaper `write` for a function of a single statement, which is atomic by itself."""
        return self._writer.submit(lambda sql: query(sql, *args, **kwargs), writes=True)

    @property
    def failed_writes(self) -> int:
        return self._writer.failures

    def for_host(self, error: StoreError) -> ProblemError:
        """A failed query as the host is told of it: with the file's path, and what to do."""
        return file.failure(self.path, error.cause)

    async def flushed(self) -> None:
        """Wait until every write that has been asked for has been made, or has failed."""
        await self._writer.submit(lambda sql: None)

    async def purge(self, *, however_large: bool = False) -> None:
        """Rid the files of what has been deleted: the log now, or once nobody is reading it."""
        with suppress(ProblemError):  # it stays noted
            await self._writer.submit(lambda sql: _vacuum(sql, however_large))

        async def keep_trying() -> None:
            while not await self._emptied_log():  # noqa: ASYNC110 - no event tells of a reader
                await asyncio.sleep(LOG_RETRY_SECONDS)

        if not await self._emptied_log():
            self._stop_emptying()
            self._emptying = asyncio.create_task(keep_trying())

    def close(self) -> None:
        """Finish what was asked, and close the file."""
        self._stop_emptying()
        self._reader.close()
        self._writer.close()

    async def _emptied_log(self) -> bool:
        with suppress(ProblemError):
            return await self._writer.truncate_log()
        return False

    def _stop_emptying(self) -> None:
        if self._emptying:
            self._emptying.cancel()


def _vacuum(sql: sqlite3.Connection, however_large: bool) -> None:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size, needs_vacuum"
    needed = sql.execute(query).fetchall()
    if needed and (however_large or needed[0][0] <= _VACUUMED_AT_ONCE):
        sql.execute("VACUUM")
        sql.execute("DELETE FROM needs_vacuum")


def _prepare(path: Path) -> None:
    after_crash = file.has_log(path)
    with file.reading(path) as sql:
        found = migrations.schema_of(sql, path)
        if after_crash:  # the file may have been replaced by an older one that the log does not fit
            file.check_whole(sql)
    with closing(connect(path)) as sql:
        if 0 < found < migrations.VERSION:
            copies.copy_whole(sql, copy := copies.name_before_upgrade(path, found))
            log("migrating", schema=found, to=migrations.VERSION, copy=copy)
        migrations.migrate(sql, path)
        sql.execute("PRAGMA journal_mode = WAL")
        sql.execute("PRAGMA busy_timeout = 0")
        with suppress(sqlite3.OperationalError):  # members can be let in though it is locked
            file.renew_token(sql, path)


def _on_snapshot(work: Callable[[sqlite3.Connection], T]) -> Callable[[sqlite3.Connection], T]:
    def run(sql: sqlite3.Connection) -> T:
        with sql:
            sql.execute("BEGIN")
            return work(sql)

    return run


def _atomic(work: Callable[[sqlite3.Connection], T]) -> Callable[[sqlite3.Connection], T]:
    def run(sql: sqlite3.Connection) -> T:
        sql.execute("SAVEPOINT one")  # the commit releases it
        try:
            return work(sql)
        except Exception:
            if sql.in_transaction:
                sql.execute("ROLLBACK TO one")
            raise

    return run
