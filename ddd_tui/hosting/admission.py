"""How many may be connected at once."""

from collections import Counter
from collections.abc import Callable

from ddd_tui.bus.capacity import refusal_of_one_more
from ddd_tui.bus.problems import Problem
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.addresses import network_of

_WAITING_A_PLACE = 6  # a browser fetches a page's files over so many connections at once


class Admission:
    """Counts connections from their first byte, in all and by address, whatever their transport.

    Those that only fetch a page, or have yet to say what they want, are counted apart as waiting.
    So a room full of phones that load the page together takes no player's place.
    """

    def __init__(self, limits: Limits) -> None:
        self.on_refusal: Callable[[Problem], None] = lambda problem: None
        self._limits = limits
        self._connected = Counter[str]()
        self._waiting = Counter[str | None]()

    @property
    def connections(self) -> int:
        return self._connected.total()

    def enter(self, address: str) -> Problem | None:
        """Count a connection in, or else say why not."""
        network, connected = network_of(address), self._connected
        refusal = refusal_of_one_more(self._limits, connected.total(), connected[network])
        if refusal:
            self.on_refusal(refusal)
        else:
            connected[network] += 1
        return refusal

    def leave(self, address: str) -> None:
        self._connected -= Counter([network_of(address)])

    def begin_waiting(self, address: str | None) -> bool:
        """Count a connection in, if there is room. Without an address only the total limits it."""
        limits, network = self._limits, address and network_of(address)
        if self._waiting.total() >= limits.max_connections * _WAITING_A_PLACE:
            return False
        if network and self._waiting[network] >= limits.max_per_address * _WAITING_A_PLACE:
            return False
        self._waiting[network] += 1
        return True

    def end_waiting(self, address: str | None) -> None:
        self._waiting -= Counter([address and network_of(address)])
