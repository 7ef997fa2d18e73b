"""The table: takes commands from its links, stores each step, and then publishes it."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import assert_never

from ddd_tui.bus.commands import (
    Command,
    Cover,
    EnterRoll,
    MarkHelped,
    Play,
    PlayOut,
    Rematch,
    Seek,
    Undo,
)
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.protocols import Journal
from ddd_tui.bus.updates import Happened, Refused, Updated
from ddd_tui.engine import Position, Record, Roll, RuleError, Step, Take
from ddd_tui.table.game import Game
from ddd_tui.table.setup import next_game

WAITING_COMMANDS = 64


class Table:
    """Seat clients with `join`, and await `run` for as long as the table stands.

    The record must have a seed or real dice: see `ddd_tui.table.setup`. `allow_rematch` may raise
    `ProblemError` to refuse one.
    """

    def __init__(
        self,
        record: Record,
        journal: Journal | None = None,
        *,
        aids: bool = False,
        allow_rematch: Callable[[], None] = lambda: None,
    ) -> None:
        self._game = Game(record)
        self._journal = journal
        self._aids = aids
        self._allow_rematch = allow_rematch
        self._links: list[Link] = []
        self._commands: asyncio.Queue[tuple[Link, Command | None]] = asyncio.Queue()
        self._revision = 0
        self._latest: Updated | None = None
        self._played_out: frozenset[int] = frozenset()
        self._absent: frozenset[int] = frozenset()
        self._ready: set[Link] = set()
        self._unsaved: Problem | None = None

    @property
    def record(self) -> Record:
        """For whoever set the table up. It holds the seed, so it never goes on the bus."""
        return self._game.record

    @property
    def position(self) -> Position:
        return self._game.position

    def join(
        self,
        seats: Iterable[int] = (),
        *,
        host: bool = False,
        stand_in: bool = False,
        left: Callable[[], None] = lambda: None,
    ) -> Link:
        """`left` is called when the link closes, from either end."""

        def leave(link: Link) -> None:
            self._leave(link)
            left()

        link = Link(self._submit, leave, frozenset(seats), host=host, stand_in=stand_in)
        self._links.append(link)
        if self._latest:
            _deliver(link, replace(self._latest, happened=Happened.SHOWN))
        return link

    async def run(self) -> None:
        """Serve until cancelled, or until the host leaves."""
        try:
            await self._publish(Happened.SHOWN if self.record.steps else Happened.BEGAN)
            while True:
                while step := self._game.next_by_itself():
                    await self._step(step)
                link, command = await self._commands.get()
                if command is None:
                    return
                try:
                    await self._obey(link, command)
                except RuleError as error:
                    link.deliver(Refused(Problem.of(error)))
                except ProblemError as error:
                    link.deliver(Refused(error.problem))
        finally:
            for link in tuple(self._links):
                link.close()
            if self._journal:
                self._journal.close()

    def _submit(self, link: Link, command: Command) -> None:
        if link.stand_in or self._commands.qsize() < WAITING_COMMANDS:
            self._commands.put_nowait((link, command))
        else:
            link.deliver(Refused(Problem("refused.busy")))

    def _leave(self, link: Link) -> None:
        self._links.remove(link)
        if link.host:
            self._commands.put_nowait((link, None))

    def _check(self, link: Link, command: Command) -> None:
        if getattr(command, "revision", self._revision) != self._revision:
            raise ProblemError("refused.late")
        if not (link.seats or link.host or link.stand_in):
            raise ProblemError("refused.watching")

    async def _obey(self, link: Link, command: Command) -> None:
        self._check(link, command)
        match command:
            case Play():
                await self._play(link, command)
            case EnterRoll():
                await self._enter(command.roll)
            case Undo():
                await self._undo(link)
            case MarkHelped():
                await self._mark_helped()
            case PlayOut():
                await self._play_out(link)
            case Rematch():
                await self._rematch(link)
            case Cover() if link.stand_in:
                self._absent = command.seats
                await self._publish(Happened.NOTED)
            case Seek() | Cover():
                raise ProblemError("refused.not_here")
            case _:
                assert_never(command)

    async def _play(self, link: Link, play: Play) -> None:
        seats = link.seats | self._played_out | self._absent if link.stand_in else link.seats
        if play.seat not in seats or play.seat != self._game.position.mover:
            raise ProblemError("refused.not_your_turn")
        if isinstance(play.move, Roll):
            raise ProblemError("refused.not_here")
        await self._step(play.move)

    async def _enter(self, roll: Roll) -> None:
        if not self._game.real_dice:
            raise ProblemError("refused.not_here")
        await self._step(roll)

    async def _undo(self, link: Link) -> None:
        # A finished game has shown its seed, so only a mistyped roll may reopen one.
        if not self._aids or (self._game.position.finished and not self._game.real_dice):
            raise ProblemError("refused.no_undo")
        if not self._game.undo(link.seats):
            raise ProblemError("refused.nothing_to_undo")
        self._played_out -= link.seats
        await self._publish(Happened.UNDONE)

    async def _mark_helped(self) -> None:
        if not self._aids:
            raise ProblemError("refused.not_here")
        if not self._game.helped:
            self._game.mark_helped()
            await self._publish(Happened.NOTED)

    async def _play_out(self, link: Link) -> None:
        if self._game.position.winner is None or self._game.real_dice:
            raise ProblemError("refused.not_here")
        self._played_out |= link.seats
        await self._publish(Happened.NOTED)

    async def _rematch(self, link: Link) -> None:
        if not self._game.position.finished:
            raise ProblemError("refused.not_here")
        self._allow_rematch()
        self._ready.add(link)
        people = (other for other in self._links if other.seats and not other.stand_in)
        if self._ready.issuperset(people):
            if self._journal:
                self._journal.close()
            self._game = Game(next_game(self.record))
            self._ready.clear()
            self._played_out = frozenset()
            await self._publish(Happened.BEGAN)

    async def _step(self, step: Step) -> None:
        self._game.step(step)
        if isinstance(step, Roll):
            await self._publish(Happened.ROLLED)
        elif not isinstance(step, Take):
            await self._publish(Happened.MOVED)
        elif self._game.real_dice:  # otherwise the roll follows at once, and shows what was taken
            await self._publish(Happened.TOOK)

    async def _publish(self, happened: Happened) -> None:
        await self._save()
        # A note leaves the position alone, so an answer to the view before it still holds.
        self._revision += happened is not Happened.NOTED
        covered = self._played_out | self._absent
        view = replace(self._game.view(), covered=covered, aids=self._aids, unsaved=self._unsaved)
        self._latest = Updated(self._revision, happened, view)
        for link in self._links:
            _deliver(link, self._latest)

    async def _save(self) -> None:
        if self._journal:
            try:
                await self._journal.keep(self.record)
                self._unsaved = None
            except ProblemError as error:
                self._unsaved = error.problem


def _deliver(link: Link, update: Updated) -> None:
    """Somebody who only watches another's game is offered no aids."""
    if update.view.aids and not (link.seats or link.host):
        update = replace(update, view=replace(update.view, aids=False))
    link.deliver(update)
