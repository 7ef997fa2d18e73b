"""The two-way line between one client and one table."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from ddd_tui.bus.commands import Command
from ddd_tui.bus.problems import LATE, Problem
from ddd_tui.bus.updates import Updated
from ddd_tui.runtime.streams import Stream

Reply = asyncio.Future[Problem | None]
"""Resolves to `None` once a command has been carried out, or to the reason why it was not."""


class Role(NamedTuple):
    """What a client may do at a table. The default is a watcher's."""

    seats: frozenset[int] = frozenset()
    host: bool = False
    """Whether the table is this client's alone, seated or not."""
    stand_in: bool = False
    """Whether it may also play any seat that the view lists as covered."""

    @property
    def watches(self) -> bool:
        return not (self.seats or self.host or self.stand_in)


class Link(Stream[Updated]):
    """The client sends commands and iterates over updates. Either end may close it."""

    def __init__(
        self,
        role: Role,
        submit: Callable[[Command], Reply],
        on_close: Callable[["Link"], None] = lambda link: None,
    ) -> None:
        super().__init__()
        self.role = role
        self._submit = submit
        self._on_close = on_close

    @property
    def seats(self) -> frozenset[int]:
        return self.role.seats

    def send(self, command: Command) -> Reply:
        """Commands are obeyed in the order sent, whether or not their replies are awaited."""
        return replied(LATE) if self.closed else self._submit(command)

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._on_close(self)


def replied(refusal: Problem | None = None) -> Reply:
    """A reply that is already there."""
    reply: Reply = asyncio.get_running_loop().create_future()
    reply.set_result(refusal)
    return reply
