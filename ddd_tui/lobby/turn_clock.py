"""The turn clock of a shared table, and who is away from it."""

from collections.abc import Callable
from time import monotonic

from ddd_tui.bus.updates import Updated
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.timers import OneShotTimer


class TurnClock:
    """Runs only while somebody else is waiting, so a table that everyone has left stands still.

    Each of `seats` begins as away. `time_up` is called with the seat whose time has run out.
    """

    def __init__(
        self, limits: Limits, seats: frozenset[int], time_up: Callable[[int], object]
    ) -> None:
        self._limits = limits
        self._seats = seats
        self._time_up = time_up
        self._away_since = dict.fromkeys(seats, monotonic())
        self._latest: Updated | None = None
        self._running_since: float | None = None
        self.timer = OneShotTimer()

    @property
    def away(self) -> frozenset[int]:
        return frozenset(self._away_since)

    @property
    def deserted(self) -> bool:
        return self.away == self._seats

    def saw(self, update: Updated) -> None:
        if self._latest is None or update.revision != self._latest.revision:
            self._running_since = None
        self._latest = update
        self._reschedule()

    def came(self, seat: int) -> None:
        if self.deserted:  # nobody has been kept waiting, so the others' grace starts now
            self._away_since = dict.fromkeys(self._seats, monotonic())
        self._away_since.pop(seat, None)
        self._reschedule()

    def left(self, seat: int) -> None:
        self._away_since[seat] = monotonic()
        self._reschedule()

    def stop(self) -> None:
        self._latest = None
        self.timer.cancel()

    def _reschedule(self) -> None:
        seat = self._keeping_others_waiting()
        if seat is None:
            self._running_since = None
            self.timer.cancel()
            return
        self._running_since = self._running_since or monotonic()
        due = self._running_since + self._limits.turn_seconds
        if seat in self._away_since:
            due = min(due, self._away_since[seat] + self._limits.grace_seconds)
        self.timer.set_for(due, lambda: self._time_up(seat))

    def _keeping_others_waiting(self) -> int | None:
        if not (self._latest and (view := self._latest.view).asks(self._seats)):
            return None
        seat = view.position.mover
        return seat if self._seats - self.away - view.absent - {seat} else None
