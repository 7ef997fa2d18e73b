"""The turn clock of a shared table, and who is away from it."""

from collections.abc import Callable
from time import monotonic

from ddd_tui.bus.updates import Updated
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.timers import OneShotTimer


class TurnClock:
    """Runs only while somebody else is waiting, so a table that everyone has left stands still.

    Every seat begins as away. `changed` is called when the time has run out.
    """

    def __init__(self, limits: Limits, seats: frozenset[int], changed: Callable[[], None]) -> None:
        self.covered: frozenset[int] = frozenset()
        """The seats whose time ran out, until their players are back."""
        self._limits = limits
        self._seats = seats
        self._changed = changed
        self._away_since = dict.fromkeys(seats, monotonic())
        self._latest: Updated | None = None
        self._running_since: float | None = None
        self._alarm = OneShotTimer()

    @property
    def away(self) -> frozenset[int]:
        return frozenset(self._away_since)

    @property
    def deserted(self) -> bool:
        return self.away == self._seats

    @property
    def deadline(self) -> float | None:
        return self._alarm.due

    def saw(self, update: Updated) -> None:
        if self._latest is None or update.revision != self._latest.revision:
            self._running_since = None
        self._latest = update
        self._wind()

    def came(self, seat: int) -> None:
        if self.deserted:  # nobody has been kept waiting, so the others' grace starts now
            self._away_since = dict.fromkeys(self._seats, monotonic())
        self._away_since.pop(seat, None)
        self.covered -= {seat}
        self._wind()

    def left(self, seat: int) -> None:
        self._away_since[seat] = monotonic()
        self._wind()

    def cover(self, seats: frozenset[int]) -> None:
        self.covered |= seats
        self._wind()
        self._changed()

    def stop(self) -> None:
        self._latest = None
        self._alarm.cancel()

    def _wind(self) -> None:
        view = self._latest.view if self._latest else None
        seat = view.position.mover if view and view.asks(self._seats - self.covered) else None
        if seat is None or not self._seats - self.away - self.covered - {seat}:
            self._running_since = None
            self._alarm.cancel()
            return
        self._running_since = self._running_since or monotonic()
        due = self._running_since + self._limits.turn_seconds
        if seat in self._away_since:
            due = min(due, self._away_since[seat] + self._limits.grace_seconds)
        self._alarm.set_for(due, lambda: self.cover(frozenset({seat})))
