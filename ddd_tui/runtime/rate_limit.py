"""Limits on how often something may happen."""

from time import monotonic


class TokenBucket:
    """Token bucket: refills `rate` tokens a second, up to `burst`."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._left = burst
        self._counted = monotonic()

    @property
    def left(self) -> float:
        now = monotonic()
        self._left = min(self._left + (now - self._counted) * self._rate, self._burst)
        self._counted = now
        return self._left

    def spend(self, amount: float = 1) -> bool:
        """Take `amount` tokens and return True, or take none if there are too few."""
        enough = self.left >= amount
        self._left -= amount * enough
        return enough

    def refund(self, amount: float = 1) -> None:
        self._left += amount
