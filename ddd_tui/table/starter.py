"""Starts games on this computer: one table at a time, with every person on the same link."""

import asyncio
from collections.abc import Callable

from ddd_tui.bus.interfaces import Decide, Journal
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.config.game import GameConfig
from ddd_tui.config.setup import continued, human_seats, match_goes_on, new_game, next_game
from ddd_tui.engine import Record
from ddd_tui.engine.seeds import Seed
from ddd_tui.table.backlog import Backlog
from ddd_tui.table.runner import run_table
from ddd_tui.table.table import Table


class HomeStarter:
    """The bus's `GameStarter`. `seed` is for the first new game only.

    `journal_for` is given the saved game being continued, or `None` for a new one.
    """

    def __init__(
        self,
        journal_for: Callable[[Saved | None], Journal],
        decide: Decide,
        seed: Seed | None = None,
    ) -> None:
        self._journal_for = journal_for
        self._decide = decide
        self._first_seed = seed
        self._backlog = Backlog()
        self._table: Table | None = None
        self._running: asyncio.Task[None] | None = None

    async def open(self, config: GameConfig) -> Link:
        seed, self._first_seed = self._first_seed, None
        return await self._start(new_game(config, seed), None)

    async def resume(self, saved: Saved) -> Link:
        await self._close_table()
        if self._backlog:  # `saved` may be an earlier step of a game that waits there
            await self._backlog.store()
            raise ProblemError("game.just_saved")
        if saved.wants_next and saved.record.position.finished and match_goes_on(saved.record):
            return await self._start(next_game(saved.record), None)
        return await self._start(continued(saved.record), saved)

    async def rematch(self) -> Link:
        if not (self._table and self._table.position.finished):
            raise ProblemError("refused.not_here")
        return await self._start(next_game(self._table.record), None)

    async def close(self) -> None:
        """Close the table, and raise `ProblemError` if any game's last steps are still unsaved."""
        try:
            await self._close_table()
        finally:
            await self._backlog.close()

    async def _close_table(self) -> None:
        """If it failed, this is where its error comes out."""
        running, self._running = self._running, None
        if running and self._table:
            running.cancel()
            await asyncio.wait([running])
            self._table.close()
            if not running.cancelled():
                running.result()

    async def _start(self, record: Record, saved: Saved | None) -> Link:
        await self._close_table()
        journal = self._backlog.guard(self._journal_for(saved))
        self._table = table = Table(record, journal, aids=True)
        self._running = asyncio.create_task(run_table(table, self._decide))
        return table.join(human_seats(record), host=True)
