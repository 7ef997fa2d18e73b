"""The only places where the server reaches into Textual's or asyncssh's private parts.

Each has a test that fails if the library changes.
"""

import asyncio
import sys
from contextvars import Context
from typing import Any, ClassVar

import asyncssh
from textual.app import App
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.dom import DOMNode
from textual.driver import Driver
from textual.widget import Widget

_LAST_WORDS_SECONDS = 1.0  # a closed widget's timers and callbacks have all run by then


class Lodger(App[None]):
    """An app that shares its process with many others."""

    _PARSED: ClassVar[LRUCache[tuple[Any, ...], list[RuleSet]]] = LRUCache(256)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.crash: Exception | None = None
        self._widgets: list[Widget] = []
        # Each app would swap the process's streams, and so keep the app before it alive.
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]
        # Neither is used, and each would add a widget to every screen.
        self._disable_tooltips = self._disable_notifications = True
        # The cache's key lacks the variables of Textual's theme, which no app here changes.
        self.stylesheet._parse_cache = self._PARSED

    @property
    def driver(self) -> Driver | None:
        return self._driver

    def made_garbage(self) -> None:
        """Called when closed widgets have been let go."""

    def move_out(self) -> None:
        """Once the app has stopped: let it be freed without the cycle collector."""
        _dismantle_soon(
            [*self._widgets, self, self._driver, self.stylesheet, self.workers, self.animator]
        )

    def _register_child(
        self, parent: DOMNode, child: Widget, before: int | None, after: int | None
    ) -> None:
        super()._register_child(parent, child, before, after)
        self._widgets.append(child)
        # Each new screen clears away those that have closed since the last.
        if parent is self and (closed := [w for w in self._widgets if w not in self._registry]):
            self._widgets = [widget for widget in self._widgets if widget in self._registry]
            _dismantle_soon(closed)
            self.made_garbage()

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, and a game's seed may be among them."""
        self.crash = self.crash or error
        self._close_messages_no_wait()


def _dismantle_soon(objects: list[Any]) -> None:
    loop = asyncio.get_running_loop()
    loop.call_later(_LAST_WORDS_SECONDS, _dismantle, objects, context=Context())


def _dismantle(objects: list[Any]) -> None:
    """Break the cycles of nodes that have closed: their attributes, and their caches' rings."""
    for node in filter(None.__ne__, objects):
        for value in vars(node).values():
            if isinstance(value, LRUCache) and value is not Lodger._PARSED:
                for link in (value._head, *value._cache.values()):
                    link.clear()
        vars(node).clear()


def unsent_bytes(channel: asyncssh.SSHServerChannel[bytes]) -> int:
    """Behind SSH's flow control, and behind TCP's, which asyncssh does not watch."""
    transport = channel.get_connection()._transport
    return channel.get_write_buffer_size() + (transport.get_write_buffer_size() if transport else 0)
