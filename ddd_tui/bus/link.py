"""The two-way line between one client and one table."""

import asyncio
from collections import deque
from collections.abc import Callable

from ddd_tui.bus.commands import Command
from ddd_tui.bus.updates import Update, Updated

BACKLOG = 64


class Link:
    """The client sends commands and iterates over updates; the table delivers and closes.

    `seats` are those that the client plays: none for a watcher. The `host` is whoever opened a
    table at home, seated or not. A `stand_in` may play any seat that the view lists as covered.
    """

    def __init__(
        self,
        submit: Callable[["Link", Command], None],
        leave: Callable[["Link"], None],
        seats: frozenset[int] = frozenset(),
        *,
        host: bool = False,
        stand_in: bool = False,
    ) -> None:
        self.seats = seats
        self.host = host
        self.stand_in = stand_in
        self.closed = False
        self._submit = submit
        self._leave = leave
        self._backlog: deque[Update] = deque()
        self._arrived = asyncio.Event()

    def send(self, command: Command) -> None:
        if not self.closed:
            self._submit(self, command)

    def deliver(self, update: Update) -> None:
        """Never waits: a client that falls behind loses old updates, but not the newest view."""
        if len(self._backlog) >= BACKLOG:
            views = [old for old in self._backlog if isinstance(old, Updated)]
            self._backlog = deque(views[-1:])
        self._backlog.append(update)
        self._arrived.set()

    def close(self) -> None:
        """From either end. Updates that were delivered can still be read."""
        if not self.closed:
            self.closed = True
            self._arrived.set()
            self._leave(self)

    @property
    def behind(self) -> bool:
        """Whether more updates are waiting to be read."""
        return bool(self._backlog)

    def __aiter__(self) -> "Link":
        return self

    async def __anext__(self) -> Update:
        while not self._backlog:
            if self.closed:
                raise StopAsyncIteration
            self._arrived.clear()
            await self._arrived.wait()
        return self._backlog.popleft()
