"""What one part needs of another. Any method here may raise `ProblemError`."""

from collections.abc import Awaitable, Callable, Collection
from typing import Protocol

from ddd_tui.bus.link import Link
from ddd_tui.bus.progress import Progress
from ddd_tui.bus.saves import GameList, Saved, SavedGames
from ddd_tui.bus.view import View
from ddd_tui.config.game import GameConfig
from ddd_tui.config.settings import Settings
from ddd_tui.engine import Move, Record

Decide = Callable[[View], Awaitable[Move]]
"""A computer player: gives the move for the seat whose turn it is."""


class Journal(Protocol):
    """Where a table stores its game. It alone sees the seed before the end."""

    async def keep(self, record: Record, view: View | None = None) -> None:
        """Store the game as it now stands. Its `view` saves replaying it."""

    def close(self) -> None:
        """Release whatever was held for this game."""


class Library(Protocol):
    """One player's settings, games and progress: files at home, and the lobby on a server."""

    async def save_settings(self, settings: Settings, changed: Collection[str]) -> None:
        """Store the fields named in `changed`, and leave the others as they are stored."""

    async def unfinished(self) -> SavedGames:
        """The latest game that can be continued, if there is one."""

    async def games(self, start: int = 0, most: int | None = None) -> GameList:
        """A page of the player's games, the latest played first. `most` asks for a shorter one."""

    async def game(self, key: str) -> Saved:
        """One of those games, whole."""

    async def delete(self, key: str) -> None:
        """Take a game out of the player's history, for good."""

    async def progress(self) -> Progress: ...

    async def add_progress(self, news: Progress) -> Progress:
        """Merge this into what is stored, and give the result."""


class GameStarter(Protocol):
    """Opens tables on this computer, one at a time. Opening one closes the link to the last."""

    async def open(self, config: GameConfig) -> Link: ...

    async def resume(self, saved: Saved) -> Link: ...

    async def rematch(self) -> Link:
        """The game after the finished one: the same players, with the match's score carried on."""


class Study(Protocol):
    """Tables that store nothing, and stand until their link is closed."""

    def replay(self, record: Record) -> Link:
        """A link that answers `Seek`."""

    def practise(self, record: Record, seat: int) -> Link:
        """A game from its opening, in which the dice and the other seats do as in the record."""
