"""Timers on the running event loop."""

import asyncio
from collections.abc import Callable
from datetime import date
from time import monotonic

DATE_CHECK_SECONDS = 60


class OneShotTimer:
    """Calls back once. Setting it again replaces the earlier time and callback."""

    def __init__(self) -> None:
        self.due: float | None = None
        """When it fires, on the `monotonic` clock; `None` while it is not set."""
        self._handle: asyncio.TimerHandle | None = None

    @property
    def seconds_left(self) -> float | None:
        return None if self.due is None else max(self.due - monotonic(), 0.0)

    def set(self, seconds: float, callback: Callable[[], object]) -> None:
        self.set_for(monotonic() + seconds, callback)

    def set_for(self, due: float, callback: Callable[[], object]) -> None:
        def fire() -> None:
            self.cancel()
            callback()

        self.cancel()
        self.due = due
        self._handle = asyncio.get_running_loop().call_later(due - monotonic(), fire)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
        self.due = self._handle = None


async def each_new_day(callback: Callable[[], object]) -> None:
    """Until cancelled. It looks once a minute, since a computer may sleep through midnight."""
    while True:
        today = date.today()
        await asyncio.sleep(DATE_CHECK_SECONDS)
        if date.today() != today:
            callback()


async def each_second(callback: Callable[[], object]) -> None:
    """Until cancelled."""
    while True:
        await asyncio.sleep(1)
        callback()
