"""What a player can ask about a game. Not on the bus, since it answers in `ai`'s types."""

from collections.abc import Callable
from typing import Protocol

from ai.findings import Hint, Review
from ddd_tui.engine import Position, Record


class Coach(Protocol):
    """Answers without holding up its caller's event loop. Any method may raise to refuse."""

    async def hint(self, position: Position) -> Hint: ...

    async def chances(self, position: Position) -> tuple[float, ...]: ...

    async def review(self, record: Record, progress: Callable[[float], None]) -> Review: ...
