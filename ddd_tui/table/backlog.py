"""Goes on trying to store games whose tables closed before their last steps were stored."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

from ddd_tui.bus.interfaces import Journal
from ddd_tui.bus.problems import ProblemError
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

    def guard(self, journal: Journal, group: object = None) -> Journal:
        """The games of one `group` are stored in the order in which they were played."""
        return _Guarded(self, journal, group)

    async def store(self, wanted: Callable[[object], bool] = lambda group: True) -> None:
        """Store what waits in the wanted groups now, or raise `ProblemError`."""
        if not any(wanted(each.group) for each in self._waiting):
            return
        async with self._storing:
            for each in [each for each in self._waiting if wanted(each.group)]:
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

    def __init__(self, backlog: Backlog, journal: Journal, group: object) -> None:
        self.journal = journal
        self.group = group
        self.unstored: Record | None = None
        self._backlog = backlog
        self._closed = False

    async def keep(self, record: Record) -> None:
        try:
            if self._backlog and self.group is not None:
                await self._backlog.store(lambda group: group == self.group)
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
