"""Tables that leave no trace: the replay of a record, and a practice game."""

import asyncio
from dataclasses import replace

from ddd_tui.bus.commands import Command, Seek
from ddd_tui.bus.link import Link, Reply, Role, replied
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.bus.view import View
from ddd_tui.engine import Die, Move, Position, Record, Roll
from ddd_tui.engine.forfeits import without_later_forfeits
from ddd_tui.engine.seeds import Seed
from ddd_tui.runtime.tasks import BackgroundTasks
from ddd_tui.table.game import Game
from ddd_tui.table.runner import run_table
from ddd_tui.table.table import Table


class StudyTables:
    """The bus's `Study`."""

    def __init__(self) -> None:
        self._practising = BackgroundTasks()

    def replay(self, record: Record) -> Link:
        return _Replay(record).link

    def practise(self, record: Record, seat: int) -> Link:
        script = dict(record.history())

        async def as_recorded(view: View) -> Move:
            move = script.get(view.position)
            if move is None or isinstance(move, Roll):  # the record is over, and so is the play
                return await asyncio.Future[Move]()
            return move

        rolls = [step for step in record.steps if isinstance(step, Roll)]
        numbers = tuple("".join(str(die.number) for die in roll.dice) for roll in rolls)
        table = Table(replace(record, steps=(), seed=_Scripted("practice", words=numbers)))
        link = table.join({seat}, host=True)
        self._practising.start(run_table(table, as_recorded))
        return link


class _Scripted(Seed):
    """Dice that fall as a record says, for as long as it lasts. Each word is one turn's numbers."""

    def roll(self, position: Position) -> Roll:
        if position.turns >= len(self.words):
            return super().roll(position)
        return Roll(tuple(map(Die, position.hand, map(int, self.words[position.turns]))))


class _Replay:
    """Answers `Seek` with the view after so many turns. It begins at the opening."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._turns = 0
        self._revision = 0
        self.link = Link(Role(), self._submit)
        self._show(0, Happened.SHOWN)

    def _submit(self, command: Command) -> Reply:
        if not isinstance(command, Seek):
            return replied(Problem("refused.watching"))
        turns = max(0, min(command.turns, self._record.position.turns))
        self._show(turns, Happened.MOVED if turns == self._turns + 1 else Happened.SHOWN)
        return replied()

    def _show(self, turns: int, happened: Happened) -> None:
        self._turns = turns
        self._revision += 1
        record = self._record
        if turns < record.position.turns:
            record = without_later_forfeits(record.until(turns))
        view = Game(record).view()
        self.link.put(Updated(self._revision, happened, replace(view, choices=())))
