"""Publishes views of the lobby's state that many people follow, at a bounded rate."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from ddd_tui.runtime.streams import Broadcast, Stream
from ddd_tui.runtime.timers import OneShotTimer

T = TypeVar("T")

REFRESH_SECONDS = 0.5


class Feed(Generic[T]):
    """`build` is called only while somebody is looking, and at most once in `REFRESH_SECONDS`.

    A view that is the same as the last is not sent.
    """

    def __init__(self, build: Callable[[], T]) -> None:
        self._build = build
        self._views = Broadcast[T]()
        self._timer = OneShotTimer()
        self._changed = False
        self._sent: T | None = None

    def subscribe(self) -> Stream[T]:
        view = self._build()
        if view != self._sent:  # so the others may be behind, and this reader is ahead
            self._sent = None if self._views.has_readers else view
            self.note_change()
        return self._views.subscribe(view)

    def note_change(self) -> None:
        self._changed = True
        if self._timer.due is None and self._views.has_readers:
            self._timer.set(0, self._publish)

    def close(self) -> None:
        self._timer.cancel()
        self._views.close()

    def _publish(self) -> None:
        if self._changed and self._views.has_readers:
            self._changed = False
            if (view := self._build()) != self._sent:
                self._sent = view
                self._views.publish(view)
            self._timer.set(REFRESH_SECONDS, self._publish)


class Feeds:
    """The feeds that depend on who is here and on the rooms."""

    def __init__(self) -> None:
        self._feeds: list[Feed[Any]] = []

    def add(self, build: Callable[[], T]) -> Feed[T]:
        self._feeds.append(feed := Feed(build))
        return feed

    def note_change(self) -> None:
        for feed in self._feeds:
            feed.note_change()

    def close(self) -> None:
        for feed in self._feeds:
            feed.close()
