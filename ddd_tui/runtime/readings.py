"""The figures that a server's process gives to its metrics."""

from typing import NamedTuple


class Readings(NamedTuple):
    """How a process stands at one moment."""

    ready: bool = False
    """Whether it can serve a player now."""
    connections: int = 0
    games: int = 0
    failed_writes: int = 0
    """Since its lobby started."""
