"""What a server's tables need of its storage. Any method may raise `ProblemError`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ddd_tui.bus.rooms import Standing, Terms
from ddd_tui.engine import Record

GUEST = "guest:"

GUEST_MARK = "~"


class Rating(NamedTuple):
    """openskill's estimate of a player's strength, and its uncertainty."""

    mu: float = 25.0
    sigma: float = 25 / 3
    games: int = 0
    wins: int = 0

    @property
    def points(self) -> int:
        """What the player is very likely worth at the least. A newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


class Person(NamedTuple):
    """`id` is a key's fingerprint, or `GUEST` and the hash of a return code."""

    id: str
    name: str
    rating: Rating = Rating()

    @property
    def guest(self) -> bool:
        return self.id.startswith(GUEST)

    @property
    def points(self) -> int | None:
        return self.rating.points if self.rating.games else None


@dataclass(frozen=True)
class Entry:
    """A game as the server stores it, seed and all."""

    id: str
    record: Record
    people: Mapping[str, int | None]
    """Each person's seat. Somebody who plays several seats, or none, has `None`."""
    code: str
    terms: Terms
    rated: bool = False
    forfeits: frozenset[int] = frozenset()
    finished: bool = False

    @property
    def shared(self) -> bool:
        return len(self.people) > 1


class People(Protocol):
    def find(self, person: str) -> Person | None: ...

    def holder(self, likeness: str) -> str | None:
        """Who has a name that looks like this."""

    def keep(self, person: Person, likeness: str) -> None:
        """Note that somebody is here, under this name."""

    def forget(self, guest: str) -> None:
        """Unless they have a game to come back to."""

    def leaders(self, count: int, person: str) -> list[Standing]:
        """The best so many, and this person."""


class Games(Protocol):
    def keep(self, entry: Entry, ratings: Mapping[str, Rating]) -> None:
        """Store a game and the ratings that it leads to: both, or neither."""

    def unfinished(self, person: str) -> list[str]:
        """The ids of somebody's unfinished games, the latest first."""

    def shared(self) -> list[str]:
        """The ids of the unfinished games between people."""

    def load(self, game: str) -> Entry: ...

    def drop(self, game: str) -> None: ...
