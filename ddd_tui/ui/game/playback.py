"""Shows a table's updates one after another, at a pace that a person can follow.

The table never waits for this: it may be several turns ahead.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from ddd_tui.bus.updates import Updated
from ddd_tui.ui.game.pacing import Beat

# A whole game between bots on the longest track fits. Beyond that the oldest updates go unseen.
_LONGEST = 1000


class Playback:
    """A queue of updates that are yet to be shown, and the waits between their frames."""

    def __init__(self) -> None:
        self._waiting: deque[Updated] = deque(maxlen=_LONGEST)
        self._arrived = asyncio.Event()
        self._skipped = asyncio.Event()
        self.playing = False
        """Whether there is something to skip."""

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    @property
    def skipping(self) -> bool:
        return self._skipped.is_set()

    def add(self, update: Updated) -> None:
        self._waiting.append(update)
        self._arrived.set()

    async def next(self) -> Updated:
        while not self._waiting:
            self.playing = False
            self.slow_down()
            self._arrived.clear()
            await self._arrived.wait()
        return self._waiting.popleft()

    async def more_within(self, seconds: float) -> bool:
        """Whether another update is waiting, or comes in so long."""
        if not self._waiting:
            self._arrived.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._arrived.wait()
        return self.behind

    async def play(self, beats: list[Beat], show: Callable[[Beat], None]) -> None:
        """The time that drawing takes is part of each beat, and is not added to it."""
        end = asyncio.get_running_loop().time()
        for beat in beats:
            if self.skipping:
                break
            self.playing = True
            end += beat.seconds
            show(beat)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(end):
                    await self._skipped.wait()

    def skip(self) -> None:
        """Show nothing more until playback has caught up, or is slowed down."""
        self._skipped.set()

    def slow_down(self) -> None:
        self._skipped.clear()
