"""The lobby of one computer: one table at a time, with every person on the same link."""

import asyncio
from collections.abc import Callable

from ddd_tui.bus.link import Link
from ddd_tui.bus.protocols import Bots, Journal, Saved
from ddd_tui.config.game import GameConfig
from ddd_tui.engine import Record
from ddd_tui.engine.seeds import Seed
from ddd_tui.table.setup import continued, new_game
from ddd_tui.table.table import Table


class HomeLobby:
    """`journal_for` is given the saved game being continued, or `None` for a new one."""

    def __init__(
        self, journal_for: Callable[[Saved | None], Journal], bots: Bots, seed: Seed | None = None
    ) -> None:
        self._journal_for = journal_for
        self._bots = bots
        self._first_seed = seed
        self._serving: asyncio.Task[None] | None = None

    async def open(self, config: GameConfig) -> Link:
        seed, self._first_seed = self._first_seed, None
        return await self._lay(new_game(config, seed), None)

    async def resume(self, saved: Saved) -> Link:
        return await self._lay(continued(saved.record), saved)

    async def close(self) -> None:
        """Clear the table. If it failed, this is where its error comes out."""
        serving, self._serving = self._serving, None
        if serving:
            serving.cancel()
            await asyncio.wait([serving])
            if not serving.cancelled():
                serving.result()

    async def _lay(self, record: Record, saved: Saved | None) -> Link:
        await self.close()
        table = Table(record, self._journal_for(saved), aids=True)
        people = {seat for seat, player in enumerate(record.players) if player.human}
        link = table.join(people, host=True)
        computer = table.join(set(range(len(record.players))) - people, stand_in=True)
        self._serving = asyncio.create_task(self._serve(table, computer))
        return link

    async def _serve(self, table: Table, computer: Link) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(table.run())
            tasks.create_task(self._bots.play(computer))
