"""How many may be connected at once."""

from collections import Counter

from ddd_tui.bus.problems import Problem
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.addresses import network_of


class Admission:
    """Counts connections from their first byte, in all and by address."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._connected = Counter[str]()

    def enter(self, address: str) -> Problem | None:
        """Count a connection in, or else say why not."""
        limits, network = self._limits, network_of(address)
        if self._connected.total() >= limits.max_connections:
            return Problem("admission.full", {"count": limits.max_connections})
        if self._connected[network] >= limits.max_per_address:
            return Problem("admission.crowded", {"count": limits.max_per_address})
        self._connected[network] += 1
        return None

    def leave(self, address: str) -> None:
        self._connected -= Counter([network_of(address)])
