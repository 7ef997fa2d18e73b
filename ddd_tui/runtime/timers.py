"""Timers on the running event loop."""

import asyncio
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from time import monotonic

DATE_CHECK_SECONDS = 60
_STOPPED_CHECK_SECONDS = 0.05


class StoppableClock:
    """The `monotonic` clock, less the time for which it has stood still."""

    def __init__(self) -> None:
        self._lost = 0.0
        self._runs_until = self._held_at = math.inf

    @property
    def is_stopped(self) -> bool:
        return monotonic() > self._runs_until

    def now(self) -> float:
        return min(monotonic(), self._runs_until, self._held_at) - self._lost

    def set_to(self, seconds: float) -> None:
        self._lost += self.now() - seconds

    def run_for(self, seconds: float) -> None:
        """After that it stands still, until this is called again."""
        now, self._runs_until = self.now(), monotonic() + seconds
        self.set_to(now)

    @contextmanager
    def held(self) -> Iterator[None]:
        """It stands still meanwhile, whatever `run_for` says."""
        self._held_at = monotonic()
        try:
            yield
        finally:
            now, self._held_at = self.now(), math.inf
            self.set_to(now)


class OneShotTimer:
    """Calls back once. Setting it again replaces the earlier time and callback."""

    def __init__(self, clock: StoppableClock | None = None) -> None:
        self._clock = clock or StoppableClock()
        self.due: float | None = None
        """When it fires, on its clock; `None` while it is not set."""
        self._handle: asyncio.TimerHandle | None = None

    @property
    def seconds_left(self) -> float | None:
        return None if self.due is None else max(self.due - self._clock.now(), 0.0)

    def set(self, seconds: float, callback: Callable[[], object]) -> None:
        self.set_for(self._clock.now() + seconds, callback)

    def set_for(self, due: float, callback: Callable[[], object]) -> None:
        self.cancel()
        self.due = due
        self._wait(due - self._clock.now(), callback)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
        self.due = self._handle = None

    def _wait(self, seconds: float, callback: Callable[[], object]) -> None:
        self._handle = asyncio.get_running_loop().call_later(seconds, self._fire, callback)

    def _fire(self, callback: Callable[[], object]) -> None:
        left = self.seconds_left or 0
        if left > _STOPPED_CHECK_SECONDS or self._clock.is_stopped:
            self._wait(max(left, _STOPPED_CHECK_SECONDS), callback)
        else:
            self.cancel()
            callback()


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
