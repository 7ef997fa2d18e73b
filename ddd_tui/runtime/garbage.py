"""Settings of Python's garbage collector that suit a long-running server."""

import gc

# With 150 players, a young collection then takes under 20 ms, and a full one comes every few
# minutes. Python's own (700, 10, 10) would run a full one several times a minute.
_THRESHOLDS = (1000, 3, 150)


def tune_for_server() -> None:
    """Call once the program has loaded. A full collection pauses everybody.

    So it is spared the program's own objects, and short-lived ones get time to die before they
    count towards the next.
    """
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
