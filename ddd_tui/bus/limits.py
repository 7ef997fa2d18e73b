"""What a server allows. Each field is a flag of `ddd-tui serve`."""

from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True, slots=True)
class Limits:
    max_connections: int = 400
    max_per_address: int = 16
    max_tables: int = 3
    max_columns: int = 250
    max_rows: int = 80
    chat_rate: int = 20
    """Lines a minute."""
    input_rate: int = 50
    """Keys and clicks a second."""
    login_seconds: float = 60
    idle_seconds: float = 1800
    turn_seconds: float = 60
    grace_seconds: float = 30
    seek_seconds: float = 20
    abandon_seconds: float = 3600
    keep_days: float = 14


class Allowance:
    """So much a second, of which up to `burst` can be saved up."""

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
        """Whether there was enough. If not, nothing is spent."""
        enough = self.left >= amount
        self._left -= amount * enough
        return enough
