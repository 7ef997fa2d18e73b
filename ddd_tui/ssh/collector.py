"""Keeps Python's cycle collector from pausing everybody.

A full collection looks at every object of every app, and takes seconds with hundreds of them. So
young objects are collected often, and whatever survives is frozen out of the collector's sight.
Closed screens have their cycles broken by hand. What little else dies frozen is swept up when the
server is empty, or when it has come to a quarter of what the living need.
"""

import gc
import sys
from collections.abc import Callable, Sized
from typing import Any

from ddd_tui.runtime.timers import OneShotTimer

# Only a backstop: a collection in the midst of a layout would freeze cycles that are about to die.
_YOUNG_OBJECTS = 200_000
_YOUNG_SECONDS = 0.2
_SETTLING_SECONDS = 2.0
_MOST_WASTE = 1.25
_PROGRAM = 30  # the program's own objects, counted in connections


class Collector:
    """Does nothing until it is started."""

    def __init__(self, connections: Sized, busy: Callable[[], bool] = lambda: False) -> None:
        self._busy = busy
        self._connections = connections
        self._blocks_each = 0.0
        self._young = OneShotTimer()
        self._old = OneShotTimer()

    def start(self) -> None:
        """This changes the whole process for good, so it is for one that does nothing but serve."""
        gc.set_threshold(_YOUNG_OBJECTS)
        gc.callbacks.append(_freeze_survivors)
        self._sweep()

    def note_work(self) -> None:
        """Young objects will be collected in a moment, between two turns of the event loop."""
        if self._blocks_each and self._young.due is None:
            self._young.set(_YOUNG_SECONDS, self._tend_young)

    def note_garbage(self) -> None:
        """A screen or a connection has closed."""
        self.note_work()
        if self._blocks_each and self._old.due is None:
            self._old.set(_SETTLING_SECONDS, self._consider)

    def _tend_young(self) -> None:
        """A busy server has no time to look through them, and leaves that to the next sweep."""
        if self._busy():
            gc.freeze()
        else:
            gc.collect(0)

    def _consider(self) -> None:
        waste = self._weigh() / self._blocks_each
        if not self._connections or waste > _MOST_WASTE:
            self._sweep()

    def _sweep(self) -> None:
        gc.unfreeze()
        gc.collect()
        self._blocks_each = self._weigh()

    def _weigh(self) -> float:
        return sys.getallocatedblocks() / (len(self._connections) + _PROGRAM)


def _freeze_survivors(phase: str, info: dict[str, Any]) -> None:
    if phase == "stop":
        gc.freeze()
