"""Tells when the server is too busy for animation. It measures only when asked."""

from math import exp
from time import monotonic, thread_time

# Shares of a core. Far apart, since dropping the animation is itself what lowers the load.
_BUSY, _CALM = 0.45, 0.12
_RISING_SECONDS, _FALLING_SECONDS = 0.5, 5.0


class LoadMeter:
    def __init__(self) -> None:
        self._busy = False
        self._share = 0.0
        self._measured = (monotonic(), thread_time())

    @property
    def busy(self) -> bool:
        now, used = monotonic(), thread_time()
        if (seconds := now - self._measured[0]) >= 0.05:
            share = (used - self._measured[1]) / seconds
            memory = _FALLING_SECONDS if self._busy else _RISING_SECONDS
            self._share += (share - self._share) * (1 - exp(-seconds / memory))
            self._busy = self._share > (_CALM if self._busy else _BUSY)
            self._measured = (now, used)
        return self._busy
