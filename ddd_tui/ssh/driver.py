"""Textual's driver for a terminal at the end of an SSH channel."""

from typing import Any

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from ddd_tui.bus.problems import Problem
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ssh.keyboard import LONGEST_FLOOD, Keyboard
from ddd_tui.ssh.session import Listener, Session
from ddd_tui.ui.online.app import OnlineApp

# The other screen, no cursor, no wrapping, and pastes in brackets.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
LEAVE = "\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
MOUSE_ON = "\x1b[?1000h\x1b[?1003h\x1b[?1006h"
MOUSE_OFF = MOUSE_ON.replace("h", "l")
_RESIZE_SECONDS = 0.15  # a window being dragged reports many sizes, and each costs a layout


class SshDriver(Driver, Listener):
    def __init__(self, session: Session, app: OnlineApp, **options: Any) -> None:
        super().__init__(app, **options)
        self._session = session
        self._player = app
        self._keyboard = Keyboard(session.limits.input_rate, self._post, self._flooded)
        self._resizing = OneShotTimer()
        self._warnings = TokenBucket(1, 1)
        self._entered = False
        self._unsent: list[str] = []

    def write(self, data: str) -> None:
        """All that one turn of the event loop paints goes out as one packet."""
        if self._entered:
            if not self._unsent:
                self._loop.call_soon(self.flush)
            self._unsent.append(data)

    def flush(self) -> None:
        if self._unsent:
            self._session.write("".join(self._unsent))
            self._unsent.clear()

    def start_application_mode(self) -> None:
        self._entered = True
        self.write(ENTER + MOUSE_ON * self._player.settings.mouse)
        self._report_size()
        self._session.listen(self)

    def disable_input(self) -> None:
        self._session.listen(Listener())
        self._keyboard.close()
        self._resizing.cancel()

    def stop_application_mode(self) -> None:
        self.write(MOUSE_OFF + LEAVE)
        self.flush()
        self._entered = False

    def report_mouse(self, on: bool) -> None:
        self.write(MOUSE_ON if on else MOUSE_OFF)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Textual would start a browser on the server."""

    def deliver_binary(self, *args: Any, **kwargs: Any) -> None:
        """Textual would write a file on the server."""

    def receive(self, data: bytes) -> None:
        if data:
            self._keyboard.feed(data)
        else:
            self._session.stop()

    def resize(self) -> None:
        if self._resizing.due is None:
            self._resizing.set(_RESIZE_SECONDS, self._report_size)

    def _report_size(self) -> None:
        size = window_of(self._session)
        self._post(events.Resize(size, size))
        if size != self._session.size:
            facts = {"columns": size.width, "rows": size.height}
            self._player.call_later(self._player.warn, Problem("session.too_large", facts))

    def _post(self, message: Message) -> None:
        self._player.post_message(message)

    def _flooded(self, dropped: int) -> None:
        problem = Problem("session.too_fast", {"count": self._session.limits.input_rate})
        if dropped > LONGEST_FLOOD:
            self._session.stop(problem)
        elif self._warnings.spend():
            self._player.call_later(self._player.warn, problem)


def window_of(session: Session) -> Size:
    width, height = session.size
    return Size(min(width, session.limits.max_columns), min(height, session.limits.max_rows))
