"""Keeps Python's cycle collector from pausing everybody.

A full collection looks at every object of every app, and takes seconds with hundreds of them. So
whatever survives one young collection is frozen out of the collector's sight. Closed screens have
their cycles broken by hand. What little else dies frozen is swept up when a sweep is cheap, or
when it has come to as much as the living need.
"""

import gc
import sys
from typing import Any

from ddd_tui.table.alarm import Alarm

_YOUNG_OBJECTS = 20_000
_SETTLING_SECONDS = 2.0
_FEW = 10
_PROGRAM = 30  # the program's own objects, counted in connections


class Collector:
    def __init__(self) -> None:
        self._thresholds: tuple[int, ...] | None = None
        self._connections = 0
        self._blocks_each = 0.0
        self._alarm = Alarm()

    def start(self) -> None:
        """This changes the whole process, so it is for a process that does nothing but serve."""
        self._thresholds = gc.get_threshold()
        gc.set_threshold(_YOUNG_OBJECTS)
        gc.callbacks.append(_freeze_survivors)
        self._sweep()

    def stop(self) -> None:
        self._alarm.cancel()
        if self._thresholds:
            gc.callbacks.remove(_freeze_survivors)
            gc.set_threshold(*self._thresholds)
            gc.unfreeze()
            self._thresholds = None

    def note_garbage(self, connections: int) -> None:
        """A screen or a connection has closed."""
        self._connections = connections
        if self._thresholds and self._alarm.due is None:
            self._alarm.set(_SETTLING_SECONDS, self._consider)

    def _consider(self) -> None:
        waste = sys.getallocatedblocks() / (self._blocks_each * (self._connections + _PROGRAM))
        if not self._connections or waste > (1.25 if self._connections <= _FEW else 2):
            self._sweep()

    def _sweep(self) -> None:
        gc.unfreeze()
        gc.collect()
        self._blocks_each = sys.getallocatedblocks() / (self._connections + _PROGRAM)


def _freeze_survivors(phase: str, info: dict[str, Any]) -> None:
    if phase == "stop":
        gc.freeze()
