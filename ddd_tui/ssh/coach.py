"""The coach as one connection has it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from ai.findings import Hint, Review
from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine import Position, Record
from ddd_tui.ui.services import Coach


class FairCoach:
    """Answers one question at a time, and none while the player is at a rated game."""

    def __init__(self, coach: Coach, at_rated_game: Callable[[], bool]) -> None:
        self._coach = coach
        self._at_rated_game = at_rated_game
        self._asking = asyncio.Lock()

    async def hint(self, position: Position) -> Hint:
        async with self._turn():
            return await self._coach.hint(position)

    async def chances(self, position: Position) -> tuple[float, ...]:
        async with self._turn():
            return await self._coach.chances(position)

    async def review(self, record: Record, progress: Callable[[float], None]) -> Review:
        async with self._turn():
            return await self._coach.review(record, progress)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self._asking:
            if self._at_rated_game():
                raise ProblemError("lobby.no_coach")
            yield
