"""The only places where the server reaches into Textual's or asyncssh's private parts.

Each has a test that fails if the library changes.
"""

import asyncio
import sys
import weakref
from contextvars import Context
from functools import partial
from typing import Any, ClassVar

import asyncssh
from asyncssh.constants import MSG_IGNORE
from textual.app import App
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.dom import DOMNode
from textual.driver import Driver
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import Worker
from textual.worker_manager import WorkerManager

from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ssh import express
from ddd_tui.ui.widgets.painted import Painted

_SETTLING_SECONDS = 0.01
_LAST_WORDS_SECONDS = 1.0  # a closed widget's timers and callbacks have all run by then


class Lodger(App[None]):
    """An app that shares its process with many others."""

    _PARSED: ClassVar[LRUCache[tuple[Any, ...], list[RuleSet]]] = LRUCache(256)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._widgets: list[Widget] = []
        self._workers = self._jobs = _Jobs(self)
        self._styled = weakref.WeakKeyDictionary[Screen[Any], frozenset[str]]()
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
        parts = [self.stylesheet, self.animator, self._jobs, *filter(None, [self._driver])]
        _dismantle_soon([*self._widgets, *self._jobs.all, *parts, self])

    def _register_child(
        self, parent: DOMNode, child: Widget, before: int | None, after: int | None
    ) -> None:
        super()._register_child(parent, child, before, after)
        self._widgets.append(child)
        if not isinstance(child, Painted):  # then it is all covered by widgets that are
            child.BLANK = True  # type: ignore[misc]
        if isinstance(child, Screen):
            self._prepare(child)
            self._clear_away()

    def _prepare(self, screen: Screen[Any]) -> None:
        """Textual styles and draws a new screen several times over, and once is enough."""
        classes = screen._get_breakpoint_classes
        across, down = self.HORIZONTAL_BREAKPOINTS or [], self.VERTICAL_BREAKPOINTS or []
        width, height = self.size
        screen.add_class(*classes(width, across), *classes(height, down), update=False)
        self._styled[screen] = screen.classes
        screen._compositor_refresh = _LateDrawing(screen).ask  # type: ignore[method-assign]

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        if isinstance(node, Screen):
            if self._styled.get(node) == node.classes:
                return
            self._styled[node] = node.classes
        super().update_styles(node, animate)

    def _clear_away(self) -> None:
        """Each new screen lets go of the widgets that have closed since the last."""
        if closed := [widget for widget in self._widgets if widget not in self._registry]:
            self._widgets = [widget for widget in self._widgets if widget in self._registry]
            jobs = [job for job in self._jobs.all if job.node in closed]
            self._jobs.all -= jobs
            _dismantle_soon([*closed, *jobs])
            self.made_garbage()


class _Jobs(WorkerManager):
    """Remembers workers that have ended: a cancelled one is a cycle, through its traceback."""

    def __init__(self, app: App[Any]) -> None:
        super().__init__(app)
        self.all = weakref.WeakSet[Worker[Any]]()

    def add_worker(self, worker: Worker[Any], start: bool = True, exclusive: bool = True) -> None:
        self.all.add(worker)
        super().add_worker(worker, start, exclusive)


class _LateDrawing:
    """Draws a screen once its layout has had a moment to settle."""

    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self._pending = OneShotTimer()

    def ask(self) -> None:
        if self._pending.due is None:
            self._pending.set(_SETTLING_SECONDS, partial(self._screen.call_later, self._draw))

    def _draw(self) -> None:
        screen = self._screen
        if not screen.is_active:  # it is covered, and is drawn afresh when it comes back
            screen._dirty_widgets.clear()
            screen._compositor._dirty_regions.clear()
        elif screen.app._batch_count:  # nothing would be shown
            self.ask()
        else:
            screen._compositor.update_widgets(screen._dirty_widgets)
            self._draw_whole()
            Screen._compositor_refresh(screen)

    def _draw_whole(self) -> None:
        compositor, driver = self._screen._compositor, self._screen.app._driver
        if driver and (window := compositor.size.region) in compositor._dirty_regions:
            placed = [(w, region) for w, (region, _) in compositor.visible_widgets.items()]
            if codes := express.whole(reversed(placed), window):
                driver.write(codes)
                compositor._dirty_regions.clear()


def _dismantle_soon(objects: list[Any]) -> None:
    loop = asyncio.get_running_loop()
    loop.call_later(_LAST_WORDS_SECONDS, _dismantle, objects, context=Context())


def _dismantle(objects: list[Any]) -> None:
    """Break the cycles of nodes that have closed: their attributes, and their caches' rings."""
    for node in objects:
        for value in vars(node).values():
            if isinstance(value, LRUCache) and value is not Lodger._PARSED:
                for link in (value._head, *value._cache.values()):
                    link.clear()
        vars(node).clear()


def send_no_padding_packets(connection: asyncssh.SSHServerConnection) -> None:
    """asyncssh sends an empty packet before every real one, which doubles the cost of a frame.

    That is a defence for CBC ciphers, and the server offers none.
    """
    send, owner = type(connection).send_packet, weakref.proxy(connection)

    def send_packet(pkttype: int, *args: bytes, **options: Any) -> None:
        if pkttype != MSG_IGNORE:
            send(owner, pkttype, *args, **options)

    connection.send_packet = send_packet  # type: ignore[method-assign]


def unsent_bytes(channel: asyncssh.SSHServerChannel[bytes]) -> int:
    """Behind SSH's flow control, and behind TCP's, which asyncssh does not watch."""
    transport = channel.get_connection()._transport
    return channel.get_write_buffer_size() + (transport.get_write_buffer_size() if transport else 0)
