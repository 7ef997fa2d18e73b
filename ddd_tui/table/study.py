"""Tables that leave no trace: the replay of a record, and a practice game."""

import asyncio
from dataclasses import replace

from ddd_tui.bus.commands import Command, Seek
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.updates import Happened, Refused, Updated
from ddd_tui.engine import Record
from ddd_tui.table.game import Game
from ddd_tui.table.table import Table


class StudyTables:
    def __init__(self) -> None:
        self._practising: set[asyncio.Task[None]] = set()

    def replay(self, record: Record) -> Link:
        return _Replay(record).link

    def practise(self, record: Record) -> Link:
        table = Table(record)
        link = table.join(range(len(record.players)), host=True)
        task = asyncio.create_task(table.run())
        self._practising.add(task)
        task.add_done_callback(self._practising.discard)
        return link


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
