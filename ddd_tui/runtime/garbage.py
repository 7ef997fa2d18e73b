"""Settings of Python's garbage collector that suit a long-running server."""

import gc

# With 150 players, a young collection then takes a few milliseconds, and a full one comes about
# every seven minutes. Making it rarer makes it longer and costs memory: closed apps wait for it.
_THRESHOLDS = (1000, 3, 350)


def tune_for_server() -> None:
    """Call once the program has loaded. A full collection pauses everybody.

    So it is spared the program's own objects, and short-lived ones get time to die before they
    count towards the next.
    """
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
