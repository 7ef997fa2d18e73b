"""The turn clock of a shared table, and who is away from it."""

from collections.abc import Callable

from ddd_tui.bus.updates import Updated
from ddd_tui.runtime.timers import OneShotTimer, StoppableClock
from ddd_tui.storage.server.games import Due

DESERTED_GRACES = 4


class TurnClock:
    """Runs only while somebody else is waiting, so a table that everyone has left stands still.

    Each of `seats` begins as away. `time_up` is called with the seats whose time has run out.
    While the game is stalled, time stands still.
    """

    def __init__(
        self,
        clock: StoppableClock,
        seats: frozenset[int],
        turn_seconds: float,
        grace_seconds: float,
        time_up: Callable[[frozenset[int]], object],
    ) -> None:
        self._turn_seconds, self._grace_seconds = turn_seconds, grace_seconds
        self._clock, self._seats = clock, seats
        self._time_up = time_up
        self._stalled_at: float | None = None
        self._seconds_stalled = 0.0
        self._away_since = dict.fromkeys(seats, self._clock.now())
        self._latest: Updated | None = None
        self._running_since: float | None = None
        self.timer = OneShotTimer(clock)
        self.due: Due | None = None
        """For a clock whose time is stored with its game."""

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
        if update.view.stalled:
            self._stalled_at = self._now
        elif self._stalled_at is not None:
            self._seconds_stalled = self._clock.now() - self._stalled_at
            self._stalled_at = None
        self._reschedule()

    def came(self, seat: int) -> None:
        if self.deserted:  # nobody has been kept waiting, so the others' grace starts now
            self._away_since = dict.fromkeys(self._seats, self._now)
        self._away_since.pop(seat, None)
        self._reschedule()

    def left(self, seat: int) -> None:
        self._away_since[seat] = self._now
        self._reschedule()

    def stop(self) -> None:
        """For good. It lets go of its game, which can then be freed without the collector."""
        self._latest, self._time_up = None, lambda seats: None
        self.timer.cancel()

    @property
    def _now(self) -> float:
        return (
            self._clock.now() - self._seconds_stalled
            if self._stalled_at is None
            else self._stalled_at
        )

    def _set_for(self, due: float, callback: Callable[[], object]) -> None:
        if self._stalled_at is None:
            self.timer.set(due - self._now, callback)
        else:
            self.timer.cancel()

    def _reschedule(self) -> None:
        seat = self._keeping_others_waiting()
        if seat is None:
            self._running_since = None
            self.timer.cancel()
            return
        self._running_since = self._running_since or self._now
        due = self._running_since + self._turn_seconds
        if seat in self._away_since:
            due = min(due, self._away_since[seat] + self._grace_seconds)
        self._set_for(due, lambda: self._time_up(frozenset({seat})))

    def _keeping_others_waiting(self) -> int | None:
        if not (self._latest and (view := self._latest.view).asks(self._seats)):
            return None
        seat = view.position.mover
        return seat if self._seats - self.away - view.absent - {seat} else None


class NightClock(TurnClock):
    """A club night cannot stand still, so this one runs for everybody until the game is decided.

    Somebody who is away has the time of grace, whoever's turn it is. That is added to a turn's
    time once at most. A table that everyone has left, as after a restart, has longer.
    """

    _was_away = frozenset[int]()
    """The seats that have been away during this turn."""

    def saw(self, update: Updated) -> None:
        if self._latest is None or update.revision != self._latest.revision:
            self._was_away = self.away
        super().saw(update)

    def came(self, seat: int) -> None:
        if self.deserted:
            self._running_since = None
        super().came(seat)

    def left(self, seat: int) -> None:
        self._was_away |= {seat}
        super().left(seat)

    def _reschedule(self) -> None:
        view = self._latest and self._latest.view
        if not view or view.decided:
            self.timer.cancel()
            return
        playing = self._seats - view.forfeits
        if playing <= self.away:
            due = max(self._away_since.values()) + self._grace_seconds * DESERTED_GRACES
            self._set_for(due, lambda: self._time_up(playing))
            return
        dues = {seat: self._away_since[seat] + self._grace_seconds for seat in playing & self.away}
        if view.asks(playing) and (mover := view.position.mover) is not None:
            self._running_since = self._running_since or self._now
            extra = self._grace_seconds * (mover in self._was_away)
            due = self._running_since + self._turn_seconds + extra
            dues[mover] = min(due, dues.get(mover, due))
        if not dues:
            self.timer.cancel()
            return
        first = min(dues, key=dues.__getitem__)
        self._set_for(dues[first], lambda: self._time_up(frozenset({first})))


class SlowClock(TurnClock):
    """Runs to the game's own deadline, whoever is here. Nobody counts as away."""

    @property
    def away(self) -> frozenset[int]:
        return frozenset()

    def _reschedule(self) -> None:
        view = self._latest and self._latest.view
        if (
            view
            and self.due
            and (mover := self.due.mover) is not None
            and view.asks(frozenset({mover}))
        ):
            self.timer.set_for(self.due.deadline, lambda: self._time_up(frozenset({mover})))
        else:
            self.timer.cancel()
