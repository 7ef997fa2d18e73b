"""What stands behind the screens. It differs between home and a server; the screens do not."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from ai.findings import Hint, Review
from ddd_tui.bus.protocols import Library, Lobby, Study
from ddd_tui.engine import Position, Record


class Coach(Protocol):
    """Here and not on the bus, since it answers in `ai`'s types. All may raise `ProblemError`."""

    async def hint(self, position: Position) -> Hint: ...

    async def chances(self, position: Position) -> tuple[float, ...]: ...

    async def review(self, record: Record, progress: Callable[[float], None]) -> Review: ...


class Services(NamedTuple):
    library: Library
    lobby: Lobby
    study: Study
    coach: Coach
