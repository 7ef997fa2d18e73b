"""What one part needs of another. At home and on a server, different things stand behind these."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem
from ddd_tui.config.game import GameConfig
from ddd_tui.config.settings import Settings
from ddd_tui.engine import Record


@dataclass(frozen=True)
class Saved:
    """A stored game. Only its library knows what `key` means; an empty one is not stored yet."""

    key: str
    record: Record
    when: datetime
    seat: int | None = None
    """The seat of the library's owner, if it is clear which that is."""

    @property
    def seats(self) -> frozenset[int]:
        return frozenset(() if self.seat is None else (self.seat,))


class Journal(Protocol):
    """Where a table stores its game. It alone sees the seed before the end."""

    async def keep(self, record: Record) -> None:
        """Store the game as it now stands, or raise `ProblemError`."""

    def close(self) -> None:
        """This game is done with. A later `keep` is for a new one."""


class Bots(Protocol):
    async def play(self, link: Link) -> None:
        """Answer for the link's seats until it closes."""


class Library(Protocol):
    """One player's settings and past games."""

    settings: Settings

    async def keep_settings(self, settings: Settings) -> None:
        """They take effect even if they cannot be stored, which raises `ProblemError`."""

    async def unfinished(self) -> Saved | None:
        """The latest game that can be continued."""

    async def games(self) -> list[Saved]:
        """Past games, newest first."""

    def take_problems(self) -> list[Problem]:
        """What was found damaged since the last call."""


class Lobby(Protocol):
    """Seats a player at a table. Either method may raise `ProblemError`."""

    async def open(self, config: GameConfig) -> Link: ...

    async def resume(self, saved: Saved) -> Link: ...


class Study(Protocol):
    """Tables that store nothing, and stand until their link is closed."""

    def replay(self, record: Record) -> Link:
        """A link that answers `Seek`."""

    def practise(self, record: Record, seat: int) -> Link:
        """A game from its opening, in which the dice and the other seats do as in the record."""
