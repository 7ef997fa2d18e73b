"""Settings of Python's garbage collector that suit a long-running server."""

import asyncio
import gc

# On a busy server, a young collection then takes a few milliseconds, and a full one comes every
# few minutes. Making it rarer makes it longer and costs memory: closed apps wait for it.
_THRESHOLDS = (1000, 3, 350)
_YOUNG_SECONDS = 0.1
_FULL_AFTER = 18_000  # young collections, which is half an hour


def tune_for_server() -> None:
    """Call once the program has loaded. A full collection pauses everybody.

    So it is spared the program's own objects, and short-lived ones get time to die before they
    count towards the next.
    """
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)


async def collect_little_and_often() -> None:
    """For a lobby without screens, until cancelled.

    Python collects when more objects have been made than freed. A lobby frees old games as fast as
    it makes new ones, so the young would pile up, and be collected in one long pause.
    """
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS[:2], _FULL_AFTER)
    while True:
        await asyncio.sleep(_YOUNG_SECONDS)
        gc.collect(1)
