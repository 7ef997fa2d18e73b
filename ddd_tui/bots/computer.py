"""Plays a table's computer seats with the built-in levels."""

import asyncio

from ai import levels
from ddd_tui.bots.workers import WorkerError, Workers
from ddd_tui.bus.view import View
from ddd_tui.engine import Move
from ddd_tui.runtime.log import log_crash

STAND_IN = "heuristic"


class Computer:
    """Plays each seat at its level.

    `STAND_IN` moves for absent people, and when a worker fails or takes over `patience` seconds.
    """

    def __init__(self, workers: Workers, patience: float = 15.0) -> None:
        self._workers = workers
        self._patience = patience

    async def decide(self, view: View) -> Move:
        position = view.position
        assert position.mover is not None
        kind = view.players[position.mover].kind
        level = kind if kind in levels.BOTS else STAND_IN
        if not levels.thinks_long(level):
            return levels.choose(level, position)
        try:
            async with asyncio.timeout(self._patience):
                return await self._workers.run(levels.choose, level, position)
        except WorkerError as error:
            log_crash(error.__cause__ or error, call=level)
        except TimeoutError:
            pass  # the workers are busy, which is no fault
        return levels.choose(STAND_IN, position)
