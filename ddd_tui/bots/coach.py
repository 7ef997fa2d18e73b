"""Hints, chances and reviews, worked out in worker processes so that no screen stalls."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from ai import rated_positions
from ai.accuracy import MistakeKind
from ai.findings import Decision, Hint, Puzzle, PuzzleKey, RatedPosition, Review, RollTable
from ai.levels import data_problem
from ddd_tui.bots import judging
from ddd_tui.bots.workers import WorkerError, Workers
from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine import Move, Position, Record
from ddd_tui.runtime.log import log_crash

P = ParamSpec("P")
T = TypeVar("T")


class WorkerCoach:
    """Raises `ProblemError` if the expert's data is missing, or a worker fails."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    async def hint(self, position: Position) -> Hint:
        return await self._ask(judging.hint, position)

    async def roll_table(self, position: Position, move: Move) -> RollTable | None:
        return await self._ask(judging.roll_table, position, move)

    async def chances(self, position: Position) -> tuple[float, ...]:
        return await self._ask(judging.chances, position)

    async def review(self, record: Record, progress: Callable[[float], None]) -> Review:
        slices, parts = judging.review_slices(record), []
        for done, steps in enumerate(slices):
            progress(done / len(slices))
            parts.append(await self._ask(judging.review_slice, record, steps))
        return await self._ask(judging.join_review, record, parts)

    async def decisions(self, record: Record) -> tuple[Decision, ...]:
        return await self._ask(judging.decisions, record)

    async def puzzle(self, key: PuzzleKey) -> Puzzle:
        return await self._ask(judging.puzzle, key)

    async def rated_position(
        self, seed: str, rating: float, kind: MistakeKind | None
    ) -> RatedPosition:
        return await self._ask(rated_positions.draw, seed, rating, kind)

    async def _ask(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if path := data_problem():
            raise ProblemError("coach.no_data", path=path)
        try:
            return await self._workers.run(function, *args, **kwargs)
        except WorkerError as error:
            log_crash(error.__cause__ or error, call=function.__name__)
            raise ProblemError("coach.failed") from None
