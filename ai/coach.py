"""What a player can ask about a game. Not on the bus, since it answers in `ai`'s types."""

from collections.abc import Callable
from typing import Protocol

from ai.accuracy import MistakeKind
from ai.findings import Decision, Hint, Puzzle, PuzzleKey, RatedPosition, Review, RollTable
from ddd_tui.engine import Move, Position, Record


class Coach(Protocol):
    """Answers without holding up its caller's event loop. Any method may raise to refuse."""

    async def hint(self, position: Position) -> Hint: ...

    async def roll_table(self, position: Position, move: Move) -> RollTable | None:
        """`None` if the move leaves no roll that matters."""

    async def chances(self, position: Position) -> tuple[float, ...]: ...

    async def review(self, record: Record, progress: Callable[[float], None]) -> Review: ...

    async def decisions(self, record: Record) -> tuple[Decision, ...]:
        """Those that count for accuracy. It is much quicker than a review."""

    async def puzzle(self, key: PuzzleKey) -> Puzzle: ...

    async def rated_position(
        self, seed: str, rating: float, kind: MistakeKind | None
    ) -> RatedPosition:
        """Of about this rating, and of this kind if one is given."""
