"""Waiting that is not idling."""

from math import inf
from time import monotonic


class IdleExemption:
    """While it holds, a connection is not closed for typing nothing."""

    def __init__(self) -> None:
        self._holds = False
        self._ended = -inf

    def hold(self, holds: bool) -> None:
        if self._holds and not holds:
            self._ended = monotonic()
        self._holds = holds

    @property
    def seconds_since(self) -> float:
        """Since it last held."""
        return 0 if self._holds else monotonic() - self._ended
