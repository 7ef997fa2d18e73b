"""A game being played on a server: its table, with the bots, the journal and the clock."""

import asyncio
from collections.abc import Callable
from contextvars import Context

from ddd_tui.bus.commands import Cover
from ddd_tui.bus.ledger import Entry
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.rooms import Result
from ddd_tui.bus.updates import Updated
from ddd_tui.runtime.log import log_crash
from ddd_tui.table.clock import TurnClock
from ddd_tui.table.house import House
from ddd_tui.table.scorer import Scorer
from ddd_tui.table.table import Table


class Sitting:
    """`changed` is called when the clock has changed, or the game has ended or broken down.

    A rematch is played at the same table only if `goes_on`. Otherwise it gets a new sitting.
    """

    def __init__(
        self, house: House, entry: Entry, changed: Callable[[], None], *, goes_on: bool
    ) -> None:
        self.finished = False
        self.broken = False
        self._house = house
        self._changed = changed
        self._goes_on = goes_on
        players = entry.record.players
        self._humans = frozenset(seat for seat, player in enumerate(players) if player.human)
        timed = self._humans if entry.shared else frozenset()
        self.clock = TurnClock(house.limits, timed, self._tell_stand_in)
        self._scorer = Scorer(house, entry, lambda: (self._table.position, self.clock.covered))
        self._table: Table = Table(
            entry.record, self._scorer, aids=not entry.shared, allow_rematch=self._allow_rematch
        )
        self._computer = self._table.join(set(range(len(players))) - self._humans, stand_in=True)
        # A context of its own, since the caller's would keep the caller's app alive.
        self._task = asyncio.create_task(self._serve(self._table.join()), context=Context())

    @property
    def entry(self) -> Entry:
        return self._scorer.entry

    @property
    def decided(self) -> bool:
        return self._table.position.winner is not None

    def result(self, person: str) -> Result | None:
        return self._scorer.result(person)

    def join(self, person: str, left: Callable[[], None]) -> Link:
        """In the person's own seats, if they have any."""
        entry = self.entry
        if person not in entry.people:
            return self._table.join(left=left)
        if not entry.shared:
            return self._table.join(self._humans, host=self._goes_on, left=left)
        self.wake(person)
        return self._table.join(self._humans & {entry.people[person]}, left=left)

    def wake(self, person: str) -> None:
        if (seat := self._timed_seat(person)) is not None:
            was_covered = seat in self.clock.covered
            self.clock.came(seat)
            if was_covered:
                self._tell_stand_in()

    def miss(self, person: str) -> None:
        if (seat := self._timed_seat(person)) is not None:
            self.clock.left(seat)

    def play_out(self) -> None:
        self.clock.cover(self._humans)

    def stop(self) -> None:
        self.clock.stop()
        self._task.cancel()

    def _timed_seat(self, person: str) -> int | None:
        return self.entry.people.get(person) if self.entry.shared and not self.finished else None

    def _tell_stand_in(self) -> None:
        self._computer.send(Cover(self.clock.covered))
        self._changed()

    def _allow_rematch(self) -> None:
        if not self._goes_on:
            raise ProblemError("refused.not_here")
        self._house.allow_new_game()

    async def _serve(self, observer: Link) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._table.run())
                tasks.create_task(self._house.bots.play(self._computer))
                tasks.create_task(self._observe(observer))
        except Exception as error:  # one table's fault is no reason to stop the others
            log_crash(error, game=self.entry.id)
            self.broken = True
            self._changed()

    async def _observe(self, observer: Link) -> None:
        async for update in observer:
            assert isinstance(update, Updated)
            was_finished, self.finished = self.finished, update.view.position.finished
            self.clock.saw(update)
            if self.entry.shared or self.finished != was_finished:
                self._changed()
