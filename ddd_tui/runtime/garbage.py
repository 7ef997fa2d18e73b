"""When a long-running server collects its garbage."""

import asyncio
import gc
import sys

_NEVER = 2**31 - 1
_YOUNG_OBJECTS = 5000
_YOUNG_SECONDS = 0.25
_LOOKS_BETWEEN_COUNTS = 20
_LEAST_GROWTH = 500_000  # blocks of memory, which is about fifty closed apps


async def collect_garbage() -> None:
    """Run it from when the program has loaded. A full collection pauses everybody.

    Python would make one whenever enough objects have grown old, although a finished game is freed
    without it. Only closed connections need one, so it waits until the heap has doubled.

    The young are also collected by the clock: Python counts objects made less objects freed, so
    they would pile up in a server that frees old games as fast as it makes new ones.
    """
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, 1, _NEVER)
    at_start = kept = sys.getallocatedblocks()
    while True:
        for _ in range(_LOOKS_BETWEEN_COUNTS):
            await asyncio.sleep(_YOUNG_SECONDS)
            gc.collect(1)
        if sys.getallocatedblocks() - kept > max(kept - at_start, _LEAST_GROWTH):
            gc.collect()
            kept = sys.getallocatedblocks()
