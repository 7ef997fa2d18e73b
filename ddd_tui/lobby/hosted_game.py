"""A game being played on a server: its table, with the bots, the journal and the clock."""

import secrets
from collections.abc import Callable

from ddd_tui.bus.commands import Command, Cover, PlayOut, Reclaim, Vacate
from ddd_tui.bus.link import Reply, Role, replied
from ddd_tui.bus.lobby_view import GUEST_MARK
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_view import StoredResult
from ddd_tui.bus.updates import Updated
from ddd_tui.config.setup import human_seats
from ddd_tui.engine import Record, Take
from ddd_tui.engine.extras import is_helped
from ddd_tui.engine.forfeits import Forfeit, forfeits
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.events import TimedOut
from ddd_tui.lobby.journal import DatabaseJournal
from ddd_tui.lobby.kinds import RULES_OF
from ddd_tui.runtime.tasks import first_of
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.table.runner import run_table
from ddd_tui.table.table import Table


class HostedGame:
    """Speaks of members, where its table speaks of seats. Only a shared game has a clock."""

    def __init__(self, context: LobbyContext, game: StoredGame) -> None:
        self.latest: Updated | None = None
        """`None` until the game has been stored for the first time."""
        self._decide = context.decide
        self._events, self._rules = context.events, RULES_OF[game.options.kind]
        self._humans = human_seats(game.record)
        self._journal = DatabaseJournal(context, game)
        self._table = Table(
            game.record,
            self._journal,
            aids=not game.shared,
            must_store=True,
            calls_off=game.shared and self._rules.calls_off,
            revision=_first_revision(game.record),
        )
        timed, limits = self._humans if game.shared else frozenset(), context.limits
        seconds = self._rules.turn_seconds(game.options, limits), limits.grace_seconds
        self.clock = self._rules.clock(context.clock, timed, *seconds, self._cover)

    @property
    def stored(self) -> StoredGame:
        return self._journal.game

    @property
    def decided(self) -> bool:
        return bool(self.latest and self.latest.view.winner is not None)

    @property
    def awaits_guest(self) -> bool:
        players = self.stored.record.players
        return any(players[seat].name.startswith(GUEST_MARK) for seat in self.clock.away)

    @property
    def stalled(self) -> bool:
        return bool(self.latest and self.latest.view.stalled)

    @property
    def is_at_rest(self) -> bool:
        """Whether a slow game is stored as it stands, with nothing to do until somebody comes."""
        if not self.latest or self.stalled or self._table.has_commands:
            return False
        if not (due := self.stored.due):
            return self.latest.view.position.finished
        return due.mover is not None and bool(self.clock.timer.seconds_left)

    def result(self, member: int) -> StoredResult:
        return self._journal.result(member)

    def waits_for(self, member: int) -> bool:
        """Whether others are playing it with this member, who can still play in it."""
        resigned = forfeits(
            self._table.record, None if self._rules.late_forfeits else Forfeit.RESIGNED
        )
        return bool(self._timed_seats(member) - resigned - self._seats_done)

    def is_played_for(self, member: int) -> bool:
        """Whether a bot holds a seat that this member can take back."""
        view = self.latest and self.latest.view
        if not view or view.position.finished:
            return False
        return bool(self._timed_seats(member) & (view.absent - view.forfeits))

    def role_of(self, member: int) -> Role:
        game = self.stored
        if member not in game.members:
            return Role()
        if game.shared:
            return Role(self._humans & {game.members[member]})
        return Role(self._humans, host=True)

    def submit(self, member: int, command: Command) -> Reply:
        if isinstance(command, PlayOut) and not self._rules.is_live:  # it would not be stored
            return replied(Problem("refused.not_here"))
        return self._table.submit(self.role_of(member), command)

    def came(self, member: int) -> None:
        for seat in self._timed_seats(member):
            self.clock.came(seat)
            self.submit(member, Reclaim())

    def left(self, member: int) -> None:
        for seat in self._timed_seats(member):
            self.clock.left(seat)

    def cover_everybody(self) -> None:
        self._cover(self._humans)

    def vacate(self, seat: int, name: str) -> Reply:
        """Once it is answered, this game stores the seat's old name no more."""
        return self._table.submit(Role(stand_in=True), Vacate(seat, name))

    def close(self) -> None:
        self._table.close()

    async def run(self, updated: Callable[[Updated], None]) -> None:
        """Until cancelled. `updated` is called with each of the table's updates."""
        link = self._table.join(host=True)

        async def follow() -> None:
            async for update in link:
                self.latest = update
                self.clock.due = self.stored.due
                self.clock.saw(update)
                if (done := self._seats_done) and self.decided and done - update.view.covered:
                    self._table.submit(Role(done), PlayOut())
                updated(update)

        try:
            await first_of(run_table(self._table, self._decide), follow())
        finally:
            self.clock.stop()

    @property
    def _seats_done(self) -> frozenset[int]:
        return self._rules.seats_done(self.stored, self.latest.view) if self.latest else frozenset()

    def _timed_seats(self, member: int) -> frozenset[int]:
        return self.role_of(member).seats if self.stored.shared else frozenset()

    def _cover(self, seats: frozenset[int]) -> None:
        late = [who for who, seat in self.stored.members.items() if seat in seats]
        self._events.emit(TimedOut(self.stored, late))
        turn = self.stored.due.turn if self.stored.due else None
        self._table.submit(Role(stand_in=True), Cover(seats, self._rules.late_forfeits, turn))


def _first_revision(record: Record) -> int:
    """So that a move that is sent again to a table that has been reopened is made only once.

    Every step but a pick is one revision. Undo breaks that count, so then no old one may fit.
    """
    if is_helped(record):
        return secrets.randbits(40)
    return sum(not isinstance(step, Take) for step in record.steps)
