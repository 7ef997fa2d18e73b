"""Publishes who is here and which tables are open, at most twice a second."""

from collections.abc import Callable

from ddd_tui.bus.lobby_view import LobbyView
from ddd_tui.runtime.streams import Broadcast, Stream
from ddd_tui.runtime.timers import OneShotTimer

REFRESH_SECONDS = 0.5


class LobbyFeed:
    """`build` is called only while somebody is looking, and at most once in `REFRESH_SECONDS`."""

    def __init__(self, build: Callable[[], LobbyView]) -> None:
        self._build = build
        self._views = Broadcast[LobbyView]()
        self._timer = OneShotTimer()
        self._changed = False

    def subscribe(self) -> Stream[LobbyView]:
        return self._views.subscribe(self._build())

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
            self._views.publish(self._build())
            self._timer.set(REFRESH_SECONDS, self._publish)
