"""The coach as one remote player has it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from ai.accuracy import MistakeKind
from ai.coach import Coach
from ai.findings import Decision, Hint, Puzzle, PuzzleKey, RatedPosition, Review, RollTable
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.engine import Move, Position, Record


class PermittedCoach:
    """Answers one question at a time, and only when the lobby allows: never at a rated game."""

    def __init__(self, coach: Coach, lobby: LobbyClient) -> None:
        self._coach = coach
        self._lobby = lobby
        self._asking = asyncio.Lock()

    async def hint(self, position: Position) -> Hint:
        async with self._permitted():
            return await self._coach.hint(position)

    async def roll_table(self, position: Position, move: Move) -> RollTable | None:
        async with self._permitted():
            return await self._coach.roll_table(position, move)

    async def chances(self, position: Position) -> tuple[float, ...]:
        async with self._permitted():
            return await self._coach.chances(position)

    async def review(self, record: Record, progress: Callable[[float], None]) -> Review:
        async with self._permitted():
            return await self._coach.review(record, progress)

    async def decisions(self, record: Record) -> tuple[Decision, ...]:
        async with self._permitted():
            return await self._coach.decisions(record)

    async def puzzle(self, key: PuzzleKey) -> Puzzle:
        return await self._coach.puzzle(key)  # which says nothing of any game under way

    async def rated_position(
        self, seed: str, rating: float, kind: MistakeKind | None
    ) -> RatedPosition:
        return await self._coach.rated_position(seed, rating, kind)

    @asynccontextmanager
    async def _permitted(self) -> AsyncIterator[None]:
        async with self._asking:
            await self._lobby.check_coach()
            yield
