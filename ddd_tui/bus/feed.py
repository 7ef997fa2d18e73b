"""A value that changes, for any number of listeners who need only its latest state."""

import asyncio
from collections.abc import AsyncIterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Feed(Generic[T]):
    """Iterating gives the value now, and again whenever it has changed, until the feed closes."""

    def __init__(self, value: T) -> None:
        self.value = value
        self.closed = False
        self.change = asyncio.Event()
        """Set when `value` is no longer what it is now, or the feed closes."""

    def set(self, value: T) -> None:
        if value != self.value:
            self.value = value
            self.change.set()
            self.change = asyncio.Event()

    def close(self) -> None:
        self.closed = True
        self.change.set()

    async def __aiter__(self) -> AsyncIterator[T]:
        while not self.closed:
            change = self.change
            yield self.value
            await change.wait()
