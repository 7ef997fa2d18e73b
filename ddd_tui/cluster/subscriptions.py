"""A front end's subscription to a topic. One that names no session serves all who follow it."""

import asyncio
from collections.abc import Callable
from typing import Any

from ddd_tui.bus import requests
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.transport import Topic
from ddd_tui.runtime.streams import BACKLOG, Stream


class _Reader(Stream[Any]):
    def __init__(self, backlog: int, on_close: Callable[["_Reader"], None]) -> None:
        super().__init__(backlog)
        self._on_close = on_close

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._on_close(self)


class Subscription:
    """`unsubscribe` is called when its last reader has gone."""

    def __init__(self, topic: Topic[Any], unsubscribe: Callable[[], None]) -> None:
        self.topic = topic
        self.latest: Any = None
        self._unsubscribe = unsubscribe
        self._readers: set[_Reader] = set()
        self._settled = asyncio.Event()
        self._refusal: Problem | None = None
        self._ended = False

    async def read(self) -> Stream[Any]:
        """A new reader, once the lobby has agreed. It begins with the latest item."""
        # A room's views are each animated. Of anything else, only the latest matters.
        reader = _Reader(BACKLOG if isinstance(self.topic, requests.RoomTopic) else 1, self._leave)
        self._readers.add(reader)
        if self.latest is not None:
            reader.put(self.latest)
        try:
            await self._settled.wait()
        except asyncio.CancelledError:
            reader.close()
            raise
        if self._refusal:
            raise ProblemError.of(self._refusal)
        return reader

    def note_opened(self) -> None:
        self._settled.set()

    def put(self, item: object) -> None:
        self.latest = item
        for reader in self._readers:
            reader.put(item)

    def end(self, refusal: Problem | None = None) -> None:
        """A reader that has its stream already subscribes again, and is then told any refusal."""
        self._ended = True
        if not self._settled.is_set():
            self._refusal = refusal
            self._settled.set()
        for reader in list(self._readers):
            reader.close()

    def _leave(self, reader: _Reader) -> None:
        self._readers.discard(reader)
        if not (self._readers or self._ended):
            self._unsubscribe()
