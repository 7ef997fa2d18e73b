"""How the lobby's parts hear of each other. A listener is called at once, and must not wait."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from ddd_tui.bus.problems import Problem
from ddd_tui.storage.server.games import StoredGame

E = TypeVar("E")


class Introduced(NamedTuple):
    """A member has come into a room, has a seat in it, or is expected there."""

    code: str
    member: int


class Began(NamedTuple):
    game: StoredGame


class TimedOut(NamedTuple):
    game: StoredGame
    members: list[int]


class Decided(NamedTuple):
    """A shared game has been stored with its result. It comes again when the game is finished."""

    game: StoredGame


class SlowStepStored(NamedTuple):
    """A slow game has been stored with what it waits for now."""

    game: StoredGame


class Left(NamedTuple):
    """A member has looked at a game, and has gone."""

    game: StoredGame
    member: int
    finished: bool


class RoomClosed(NamedTuple):
    code: str
    reason: Problem | None


class Events:
    def __init__(self) -> None:
        self._listeners = defaultdict[type, list[Callable[[Any], object]]](list)

    def on(self, kind: type[E], listener: Callable[[E], object]) -> None:
        self._listeners[kind].append(listener)

    def emit(self, event: object) -> None:
        for listener in self._listeners[type(event)]:
            listener(event)
