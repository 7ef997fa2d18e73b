"""What the online screens need of a server. Whatever can be refused raises `ProblemError`."""

from collections.abc import AsyncIterator
from typing import Protocol

from ddd_tui.bus.feed import Feed
from ddd_tui.bus.ledger import Person
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.rooms import Overview, RoomView, Standing, Terms
from ddd_tui.config.game import GameConfig


class Visit(Protocol):
    """One person's stay in one room. Closing its link ends it, and its end closes `room`."""

    room: Feed[RoomView]
    link: Link | None
    """To the game, while the visitor is at one."""
    farewell: Problem | None
    """Why it ended, unless the visitor left."""

    def say(self, text: str) -> None: ...

    def add_word(self, word: str) -> None:
        """Mix a word into the next game's rolls, in place of any earlier one."""

    def ready(self) -> None:
        """From the opener, this starts the game."""

    def wake(self) -> None:
        """Take the seat back from the computer."""

    def stay(self) -> None:
        """Leave a finished game's board, and wait for the next."""

    def leave(self) -> None: ...


class Club(Protocol):
    """The server as one connection knows it."""

    @property
    def person(self) -> Person: ...

    @property
    def return_code(self) -> str | None:
        """The secret with which a guest gets their seats back."""

    @property
    def visit(self) -> Visit | None:
        """The latest, whether it began here or at the `Lobby`."""

    def overviews(self) -> AsyncIterator[Overview]:
        """The lobby now, and whenever it has changed."""

    def leaders(self) -> list[Standing]:
        """The best players, and this one wherever they stand."""

    def rename(self, name: str) -> None: ...

    def host(self, config: GameConfig, terms: Terms) -> Visit: ...

    def seek(self) -> Visit:
        """Sit down with somebody who is looking for an opponent, or wait for one."""

    def join(self, code: str) -> Visit:
        """By a table's code, as a watcher if no seat is to be had; or by a guest's return code."""

    def rejoin(self) -> Visit | None:
        """Go back to a game at which other people may be waiting."""
