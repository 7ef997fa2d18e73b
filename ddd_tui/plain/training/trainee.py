"""What training in lines of text works with."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date

from ai.coach import Coach
from ddd_tui.bus.interfaces import Library, Study
from ddd_tui.bus.progress import PuzzleScore
from ddd_tui.config.game import GameConfig
from ddd_tui.plain.lines import Lines
from ddd_tui.text import Translator


@dataclass(frozen=True)
class Trainee:
    """One player's lines of text, and what they can ask of the other parts."""

    lines: Lines
    say: Translator
    unicode: bool
    library: Library
    coach: Coach
    study: Study
    play: Callable[[GameConfig], Awaitable[None]]
    scores: Callable[[date], Awaitable[tuple[PuzzleScore, ...]]] | None = None
    """Who has solved how many of a day's puzzles, on a server."""

    async def tell(self, *lines: str) -> None:
        for line in lines:
            await self.lines.write(line)
