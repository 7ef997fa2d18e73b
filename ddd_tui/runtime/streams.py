"""A queue from one writer to one reader that never makes the writer wait."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Generic, Self, TypeVar

T = TypeVar("T")

BACKLOG = 64


class Stream(Generic[T]):
    """Iterate over it to read. A reader that falls `backlog` items behind loses the oldest.

    So each item must be a whole state, not a change. Cancelling a read loses nothing.
    """

    def __init__(self, backlog: int = BACKLOG) -> None:
        self.closed = False
        self._unread: deque[T] = deque(maxlen=backlog)
        self._arrived = asyncio.Event()

    @property
    def behind(self) -> bool:
        """Whether more items are waiting to be read."""
        return bool(self._unread)

    def put(self, item: T) -> None:
        if not self.closed:
            self._unread.append(item)
            self._arrived.set()

    def close(self) -> None:
        """End the stream, from either side. What was put before can still be read."""
        self.closed = True
        self._arrived.set()

    async def arrival(self) -> None:
        """Wait until there is an item to read, or the stream has ended."""
        while not (self._unread or self.closed):
            self._arrived.clear()
            await self._arrived.wait()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> T:
        await self.arrival()
        if not self._unread:
            raise StopAsyncIteration
        return self._unread.popleft()


class Broadcast(Generic[T]):
    """One changing value, for any number of readers who need only its latest state."""

    def __init__(self) -> None:
        self._streams: list[Stream[T]] = []

    @property
    def has_readers(self) -> bool:
        return bool(self._open_streams())

    def subscribe(self, value: T) -> Stream[T]:
        stream = Stream[T](backlog=1)
        stream.put(value)
        self._open_streams().append(stream)
        return stream

    def publish(self, value: T) -> None:
        for stream in self._open_streams():
            stream.put(value)

    def close(self) -> None:
        for stream in self._streams:
            stream.close()

    def _open_streams(self) -> list[Stream[T]]:
        self._streams = [stream for stream in self._streams if not stream.closed]
        return self._streams


async def current(states: AsyncGenerator[T, None]) -> T:
    """The state with which a subscription begins. It is closed after that."""
    async with aclosing(states):
        return await anext(states)


class Followed(Generic[T]):
    """The latest state of something that can be subscribed to."""

    def __init__(self, subscribe: Callable[[], AsyncGenerator[T, None]], now: T) -> None:
        self.now = now
        self._subscribe = subscribe

    async def load(self) -> None:
        self.now = await current(self._subscribe())

    async def follow(self, changed: Callable[[], object]) -> None:
        async for state in self._subscribe():
            if state != self.now:
                self.now = state
                changed()
