"""Goes on trying to save games at home whose tables closed before their last steps were saved."""

import asyncio
from contextlib import suppress
from contextvars import Context

from ddd_tui.bus.interfaces import Journal
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine import Record

RETRY_SECONDS = 1.0


class Backlog:
    """Give each table its journal through `guard`, and await `close` at the end."""

    def __init__(self) -> None:
        self._waiting: list[_Guarded] = []
        self._storing = asyncio.Lock()
        self._retrying: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    def guard(self, journal: Journal) -> Journal:
        return _Guarded(self, journal)

    async def store(self) -> None:
        """Store what waits now, in the order in which it was played, or raise `ProblemError`."""
        async with self._storing:
            for each in list(self._waiting):
                assert each.unstored
                await each.journal.keep(each.unstored)
                each.journal.close()
                self._waiting.remove(each)

    async def close(self) -> None:
        """Try for the last time. Raises `ProblemError` if something is lost."""
        if self._retrying:
            self._retrying.cancel()
            await asyncio.wait([self._retrying])
        await self.store()

    def add(self, guarded: "_Guarded") -> None:
        self._waiting.append(guarded)
        if self._retrying is None or self._retrying.done():
            self._retrying = asyncio.create_task(self._retry(), context=Context())

    async def _retry(self) -> None:
        while True:
            with suppress(ProblemError):
                await self.store()
            if not self._waiting:
                return
            await asyncio.sleep(RETRY_SECONDS)


class _Guarded:
    """A `Journal` that remembers what it has failed to store."""

    def __init__(self, backlog: Backlog, journal: Journal) -> None:
        self.journal = journal
        self.unstored: Record | None = None
        self._backlog = backlog
        self._closed = False

    async def keep(self, record: Record, view: View | None = None) -> None:
        try:
            await self.journal.keep(record)
        except ProblemError:
            self.unstored = record
            raise
        self.unstored = None

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self.unstored:
            self._backlog.add(self)
        else:
            self.journal.close()
