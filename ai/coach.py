"""What a player can ask about a game. Not on the bus, since it answers in `ai`'s types."""

from collections.abc import Callable
from typing import Protocol

from ai.findings import Decision, Hint, Puzzle, PuzzleKey, Review
from ddd_tui.engine import Move, Position, Record


class Coach(Protocol):
    """Answers without holding up its caller's event loop. Any method may raise to refuse."""

    async def hint(self, position: Position, about: Move | None = None) -> Hint:
        """Its reason is against the move `about`, if that is given and is not the best."""

    async def chances(self, position: Position) -> tuple[float, ...]: ...

    async def review(self, record: Record, progress: Callable[[float], None]) -> Review: ...

    async def decisions(self, record: Record) -> tuple[Decision, ...]:
        """Those that count for accuracy. It is much quicker than a review."""

    async def puzzle(self, key: PuzzleKey) -> Puzzle: ...
