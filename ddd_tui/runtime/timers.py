"""One timer that can be set again and again."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from time import monotonic


class OneShotTimer:
    def __init__(self) -> None:
        self.due: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    def set(self, seconds: float, ring: Callable[[], object]) -> None:
        self.set_for(monotonic() + seconds, ring)

    def set_for(self, due: float, ring: Callable[[], object]) -> None:
        def fire() -> None:
            self.cancel()
            ring()

        self.cancel()
        self.due = due
        # A context of its own, since the caller's would keep the caller's app alive.
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(due - monotonic(), fire, context=Context())

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.due = self._timer = None
