"""A clock for the lobby's timers that a test can move. The event loop's own is left alone."""

import asyncio
import sys
import time
from types import SimpleNamespace
from weakref import WeakKeyDictionary

from ddd_tui.runtime.timers import OneShotTimer

_MOVED = ("ddd_tui.lobby", "ddd_tui.runtime.timers", "ddd_tui.runtime.rate_limit")


class MovableClock:
    def __init__(self, monkeypatch):
        self._ahead = 0.0
        self._timers = WeakKeyDictionary()
        self._set_for = set_for = OneShotTimer.set_for

        def noting(timer, due, callback):
            self._timers[timer] = callback
            set_for(timer, due, callback)

        monkeypatch.setattr(OneShotTimer, "set_for", noting)
        for name, module in list(sys.modules.items()):
            if name.startswith(_MOVED) and hasattr(module, "monotonic"):
                monkeypatch.setattr(module, "monotonic", lambda: time.monotonic() + self._ahead)
            if name.startswith(_MOVED) and getattr(module, "time", None) is time:
                wall = SimpleNamespace(time=lambda: time.time() + self._ahead)
                monkeypatch.setattr(module, "time", wall)

    async def skip(self, seconds):
        """Timers that fall due meanwhile fire at once."""
        self._ahead += seconds
        for timer, callback in list(self._timers.items()):
            if timer.due is not None:
                self._set_for(timer, timer.due, callback)
        await asyncio.sleep(0.02)
