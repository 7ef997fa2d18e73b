"""The table: takes commands from its clients, stores each step, and then publishes it."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, assert_never

from ddd_tui.bus.commands import (
    Command,
    Cover,
    EnterRoll,
    MarkHelped,
    Play,
    PlayOut,
    Reclaim,
    Resign,
    Seek,
    Undo,
    Vacate,
)
from ddd_tui.bus.interfaces import Journal
from ddd_tui.bus.link import Link, Reply, Role, replied
from ddd_tui.bus.problems import LATE, Problem, ProblemError
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.engine import Position, Record, Roll, RuleError, Step, Take
from ddd_tui.engine.forfeits import Forfeit, is_settled
from ddd_tui.table.backlog import RETRY_SECONDS
from ddd_tui.table.game import Game

WAITING_COMMANDS = 64
_FIRST_RACING_ROUND = 3


class _Submitted(NamedTuple):
    role: Role
    command: Command
    reply: Reply


class Table:
    """The one authority over one game. Seat clients with `join`, and await `run`.

    The record must have a seed or real dice: see `ddd_tui.config.setup`. If a write fails, the
    game goes on, unless it `must_store`: then nothing more is shown until the write holds.
    With `calls_off`, a duel that is resigned before the race begins has no winner.
    """

    def __init__(
        self,
        record: Record,
        journal: Journal | None = None,
        *,
        aids: bool = False,
        must_store: bool = False,
        calls_off: bool = False,
        revision: int = 0,
    ) -> None:
        self._game = Game(record)
        self._journal = journal
        self._aids, self._must_store, self._calls_off = aids, must_store, calls_off
        self._links: list[Link] = []
        self._commands: asyncio.Queue[_Submitted | None] = asyncio.Queue()
        self._unanswered: set[Reply] = set()
        self._closed = False
        self._revision = revision
        self._latest: Updated | None = None
        self._unpublished: list[Updated] = []
        self._handed_over: frozenset[int] = frozenset()
        self._absent: dict[int, int] = {}
        """By seat: the turn from which the computer has been playing it."""
        self._unsaved: Problem | None = None

    @property
    def record(self) -> Record:
        """For whoever set the table up. It holds the seed, so it never goes on the bus."""
        return self._game.record

    @property
    def position(self) -> Position:
        return self._game.position

    @property
    def has_commands(self) -> bool:
        """Whether any has yet to be answered."""
        return bool(self._unanswered)

    def join(
        self, seats: Iterable[int] = (), *, host: bool = False, stand_in: bool = False
    ) -> Link:
        """A link that begins with the game as it stands. The table closes with its host's."""
        role = Role(frozenset(seats), host, stand_in)
        link = Link(role, partial(self.submit, role), self._leave)
        self._links.append(link)
        if self._latest:
            _deliver(link, replace(self._latest, happened=Happened.SHOWN))
        return link

    def submit(self, role: Role, command: Command) -> Reply:
        """Queue a command, on the authority of this role."""
        if self._closed:
            return replied(LATE)
        if not role.stand_in and self._commands.qsize() >= WAITING_COMMANDS:
            return replied(Problem("refused.busy"))
        reply: Reply = asyncio.get_running_loop().create_future()
        self._unanswered.add(reply)
        self._commands.put_nowait(_Submitted(role, command, reply))
        return reply

    async def run(self) -> None:
        """Serve until cancelled, or until the host leaves."""
        try:
            self._note(Happened.SHOWN if self.record.steps else Happened.BEGAN)
            await self._go_on()
            while submitted := await self._next_command():
                refusal = self._try(submitted.role, submitted.command)
                await self._go_on()
                self._answer(submitted.reply, refusal)
        finally:
            self.close()

    def close(self) -> None:
        """Refuse what is still waiting, and release the links and the journal."""
        self._closed = True
        for reply in tuple(self._unanswered):
            self._answer(reply, LATE)
        for link in tuple(self._links):
            link.close()
        if self._journal:
            self._journal.close()

    async def _next_command(self) -> _Submitted | None:
        """While it waits, a write that failed is tried again until it holds."""
        while self._unsaved:
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS):
                    return await self._commands.get()
            await self._save()
            if not self._unsaved:
                self._note(Happened.NOTED)
                self._publish()
        return await self._commands.get()

    def _answer(self, reply: Reply, refusal: Problem | None) -> None:
        self._unanswered.discard(reply)
        if not reply.done():  # its client may have been cancelled
            reply.set_result(refusal)

    def _leave(self, link: Link) -> None:
        self._links.remove(link)
        if link.role.host:
            self._commands.put_nowait(None)

    def _try(self, role: Role, command: Command) -> Problem | None:
        if self._stalled and not isinstance(command, Cover | Reclaim | Vacate):
            return Problem("game.stalled", {"cause": self._stalled})
        if getattr(command, "revision", self._revision) != self._revision:
            return LATE
        if role.watches:
            return Problem("refused.watching")
        try:
            self._obey(role, command)
        except RuleError as error:
            return Problem.of(error)
        except ProblemError as error:
            return error.problem
        return None

    def _obey(self, role: Role, command: Command) -> None:
        match command:
            case Play():
                self._play(role, command)
            case EnterRoll():
                self._enter(command.roll)
            case Undo():
                self._undo(role)
            case MarkHelped():
                self._mark_helped()
            case PlayOut():
                self._play_out(role)
            case Resign():
                self._resign(role, command.seat)
            case Reclaim():
                self._set_absent(self._absent.keys() - role.seats)
            case Cover() | Vacate() | Seek():
                self._stand_in(role, command)
            case _:
                assert_never(command)

    def _stand_in(self, role: Role, command: Command) -> None:
        if role.stand_in and isinstance(command, Cover):
            self._cover(command)
        elif role.stand_in and isinstance(command, Vacate):
            self._vacate(command)
        else:
            raise ProblemError("refused.not_here")

    def _play(self, role: Role, play: Play) -> None:
        assert self._latest
        seats = role.seats | self._latest.view.covered if role.stand_in else role.seats
        if not (role.stand_in or self._game.real_dice):
            seats -= self._game.forfeits
        if play.seat not in seats or play.seat != self._game.position.mover:
            raise ProblemError("refused.not_your_turn")
        if isinstance(play.move, Roll):
            raise ProblemError("refused.not_here")
        self._step(play.move)

    def _enter(self, roll: Roll) -> None:
        if not self._game.real_dice:
            raise ProblemError("refused.not_here")
        self._step(roll)

    def _undo(self, role: Role) -> None:
        # A finished game has shown its seed, so only a mistyped roll may reopen one.
        over = self._game.position.finished and not self._game.real_dice
        if over or self._game.forfeits or not self._aids:
            raise ProblemError("refused.no_undo")
        if not self._game.undo(role.seats):
            raise ProblemError("refused.nothing_to_undo")
        self._handed_over -= role.seats
        self._note(Happened.UNDONE)

    def _mark_helped(self) -> None:
        if not self._aids:
            raise ProblemError("refused.not_here")
        if not self._game.helped:
            self._game.mark_helped()
            self._note(Happened.NOTED)

    def _play_out(self, role: Role) -> None:
        if self._game.winner is None or self._game.real_dice:
            raise ProblemError("refused.not_here")
        self._handed_over |= role.seats
        self._note(Happened.NOTED)

    def _resign(self, role: Role, seat: int) -> None:
        if seat not in role.seats or not self._give_up(seat):
            raise ProblemError("refused.not_here")
        self._note(Happened.NOTED)

    def _vacate(self, vacate: Vacate) -> None:
        self._give_up(vacate.seat)
        self._game.vacate(vacate.seat, vacate.name)
        self._handed_over |= {vacate.seat}
        players = self.record.players
        self._unpublished = [
            replace(u, view=replace(u.view, players=players)) for u in self._unpublished
        ]
        self._note(Happened.NOTED)

    def _give_up(self, seat: int) -> bool:
        """False if it is too late for that."""
        if not self._game.view().may_resign(seat):
            return False
        self._game.forfeit(seat, Forfeit.RESIGNED, self._absent.get(seat))
        if self._would_call_off:
            self._game.call_off()
        return True

    @property
    def _would_call_off(self) -> bool:
        position = self._game.position
        is_duel = self._calls_off and position.seating.players == 2
        return is_duel and position.round < _FIRST_RACING_ROUND and not position.places

    def _cover(self, cover: Cover) -> None:
        if cover.turn not in (None, self.position.turns):
            return
        if not cover.forfeit:
            self._set_absent(self._absent.keys() | cover.seats)
        elif self._game.winner is None and not self._game.position.finished:
            for seat in sorted(cover.seats):
                self._game.forfeit(seat, Forfeit.ABSENT)
            self._note(Happened.NOTED)
        else:  # in a race for the later places, only whoever is keeping it waiting
            for seat in cover.seats:
                if seat == self.position.mover and self._game.view().may_resign(seat):
                    self._game.forfeit(seat, Forfeit.ABSENT)
                    self._note(Happened.NOTED)

    def _set_absent(self, seats: set[int]) -> None:
        position = self._game.position
        if seats != self._absent.keys() and not position.finished:
            self._absent = {seat: self._absent.get(seat, position.turns) for seat in seats}
            self._note(Happened.NOTED)

    @property
    def _stalled(self) -> Problem | None:
        return self._unsaved if self._must_store else None

    @property
    def _given_up(self) -> bool:
        """Whether resigning has ended the game, so that being away can no longer cost it."""
        return bool(self._latest and self._latest.view.conceded and self._game.resigned)

    def _step(self, step: Step) -> None:
        before = self._game.position
        self._game.step(step)
        for seat in sorted(self._absent) if self._absent and not self._given_up else ():
            if not is_settled(before, seat) and is_settled(self._game.position, seat):
                self._game.forfeit(seat, Forfeit.ABSENT, self._absent[seat])
        if isinstance(step, Roll):
            self._note(Happened.ROLLED)
        elif not isinstance(step, Take):
            self._note(Happened.MOVED)
        elif self._game.real_dice:  # otherwise the roll follows at once, and shows what was taken
            self._note(Happened.TOOK)

    def _note(self, happened: Happened) -> None:
        """Make the update for what has just happened. It is published once that is stored."""
        # A note leaves the position alone, so an answer to the view before it still holds.
        self._revision += happened is not Happened.NOTED
        absent = frozenset(self._absent)
        view = self._game.view(absent, self._handed_over, self._aids, self._would_call_off)
        self._unpublished.append(Updated(self._revision, happened, view))

    async def _go_on(self) -> None:
        """Make the steps that need no decision, store them all in one write, and publish."""
        while step := self._game.next_by_itself():
            self._step(step)
        if self._unpublished:
            await self._save()
            self._publish()

    def _publish(self) -> None:
        if self._stalled:
            self._show_stall()
            return
        updates, self._unpublished = self._unpublished, []
        for update in updates:
            if self._unsaved:
                update = replace(update, view=replace(update.view, unsaved=self._unsaved))
            self._show(update)

    def _show_stall(self) -> None:
        """The game as it was before the step that waits, and asking nothing."""
        if not self._latest:
            before = self._unpublished.pop(0)  # as the table was given it
        elif self._latest.view.stalled != self._stalled:
            before = replace(self._latest, happened=Happened.NOTED)
        else:
            return
        self._show(replace(before, view=replace(before.view, choices=(), stalled=self._stalled)))

    def _show(self, update: Updated) -> None:
        self._latest = update
        for link in self._links:
            _deliver(link, update)

    async def _save(self) -> None:
        if self._journal:
            try:
                view = self._unpublished[-1].view if self._unpublished else None
                await self._journal.keep(self.record, view)
                self._unsaved = None
            except ProblemError as error:
                self._unsaved = error.problem


def _deliver(link: Link, update: Updated) -> None:
    link.put(update.for_watcher() if link.role.watches else update)
