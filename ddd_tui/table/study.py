"""Tables that leave no trace: the replay of a record, and a practice game."""

import asyncio
from dataclasses import replace

from ddd_tui.bus.commands import Command, Play, Seek
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.updates import Happened, Refused, Updated
from ddd_tui.engine import Die, Position, Record, Roll
from ddd_tui.engine.seeds import Seed
from ddd_tui.table.game import Game
from ddd_tui.table.table import Table


class StudyTables:
    def __init__(self) -> None:
        self._practising: set[asyncio.Task[None]] = set()

    def replay(self, record: Record) -> Link:
        return _Replay(record).link

    def practise(self, record: Record, seat: int) -> Link:
        rolls = [step for step in record.steps if isinstance(step, Roll)]
        numbers = tuple("".join(str(die.number) for die in roll.dice) for roll in rolls)
        table = Table(replace(record, steps=(), seed=_Scripted("practice", words=numbers)))
        link = table.join({seat}, host=True)
        others = table.join(set(range(len(record.players))) - {seat})
        for work in (table.run(), _repeat(record, others)):
            task = asyncio.create_task(work)
            self._practising.add(task)
            task.add_done_callback(self._practising.discard)
        return link


class _Scripted(Seed):
    """Dice that fall as a record says, for as long as it lasts. Each word is one turn's numbers."""

    def roll(self, position: Position) -> Roll:
        if position.turns >= len(self.words):
            return super().roll(position)
        return Roll(tuple(map(Die, position.hand, map(int, self.words[position.turns]))))


async def _repeat(record: Record, link: Link) -> None:
    """Play the link's seats as they were played in the record."""
    script = dict(record.history())
    async for update in link:
        if isinstance(update, Updated) and update.view.asks(link.seats):
            position = update.view.position
            move = script.get(position)
            if position.mover is not None and move and not isinstance(move, Roll):
                link.send(Play(position.mover, move, update.revision))


class _Replay:
    """Answers `Seek` with the view after so many turns. It begins at the opening."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._turns = 0
        self._revision = 0
        self.link = Link(self._submit, lambda link: None)
        self._show(0, Happened.SHOWN)

    def _submit(self, link: Link, command: Command) -> None:
        if not isinstance(command, Seek):
            link.deliver(Refused(Problem("refused.watching")))
            return
        turns = max(0, min(command.turns, self._record.position.turns))
        self._show(turns, Happened.MOVED if turns == self._turns + 1 else Happened.SHOWN)

    def _show(self, turns: int, happened: Happened) -> None:
        self._turns = turns
        self._revision += 1
        record = self._record
        view = Game(record if turns == record.position.turns else record.until(turns)).view()
        self.link.deliver(Updated(self._revision, happened, replace(view, choices=())))
