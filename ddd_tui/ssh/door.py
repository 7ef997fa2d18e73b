"""Who may connect, and how many."""

from collections import Counter
from functools import lru_cache
from ipaddress import ip_address, ip_network

from ddd_tui.bus.problems import Problem
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.ssh.keys import GuestList
from ddd_tui.storage.bans import Bans

_WRONG_CODES_A_MINUTE = 10
_ADDRESSES_REMEMBERED = 4096


def household(address: str) -> str:
    """The network that counts as one address: with IPv6, one customer has a whole /64."""
    ip = ip_address(address)
    return str(ip_network((ip.packed, 32 if ip.version == 4 else 64), strict=False))


class Door:
    def __init__(self, limits: Limits, bans: Bans, guest_list: GuestList | None) -> None:
        self.bans = bans
        self.guest_list = guest_list
        self._limits = limits
        self._inside = Counter[str]()
        self._guesses = lru_cache(_ADDRESSES_REMEMBERED)(
            lambda network: TokenBucket(_WRONG_CODES_A_MINUTE / 60, _WRONG_CODES_A_MINUTE)
        )

    def enter(self, address: str) -> Problem | None:
        """Count a connection in, or else say why not."""
        if self.bans.covers(address):
            return Problem("admission.banned")
        if self._inside.total() >= self._limits.max_connections:
            return Problem("admission.full", {"count": self._limits.max_connections})
        if self._inside[household(address)] >= self._limits.max_per_address:
            return Problem("admission.crowded", {"count": self._limits.max_per_address})
        self._inside[household(address)] += 1
        return None

    def leave(self, address: str) -> None:
        self._inside -= Counter([household(address)])

    def guesses(self, address: str) -> TokenBucket:
        """For wrong codes. It outlasts a connection, so that connecting again buys no more."""
        return self._guesses(household(address))
