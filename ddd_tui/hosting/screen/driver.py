"""Textual's driver for a remote terminal."""

import asyncio
from typing import Any

from textual import events
from textual.driver import Driver
from textual.geometry import Size

from ddd_tui.bus.problems import Problem
from ddd_tui.config.limits import Limits
from ddd_tui.hosting.screen.keyboard import LONGEST_FLOOD, Keyboard
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ui.app import DerbyApp

# The other screen, no cursor, no wrapping, and pastes in brackets.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
LEAVE = "\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
MOUSE_ON = "\x1b[?1000h\x1b[?1003h\x1b[?1006h"
MOUSE_OFF = MOUSE_ON.replace("h", "l")
_RESIZE_SECONDS = 0.15  # a window being dragged reports many sizes, and each costs a layout


class RemoteDriver(Driver):
    """Joins one app to a `TerminalSession`, whose `InputListener` it is, within the host's limits.

    It does nothing to the machine that it runs on.
    """

    def __init__(
        self, app: DerbyApp, terminal: TerminalSession, limits: Limits, **options: Any
    ) -> None:
        super().__init__(app, **options)
        self.app = app
        self._terminal = terminal
        self._limits = limits
        self._keyboard = Keyboard(limits.input_rate, app.post_message, self._flooded)
        self._resizing = OneShotTimer()
        self._warnings = TokenBucket(1, 1)
        self._entered = False
        self._unsent: list[str] = []

    def write(self, data: str) -> None:
        """All that one turn of the event loop paints goes out as one packet."""
        if self._entered:
            if not self._unsent:
                asyncio.get_running_loop().call_soon(self.flush)
            self._unsent.append(data)

    def flush(self) -> None:
        if self._unsent:
            self._terminal.write("".join(self._unsent))
            self._unsent.clear()

    def start_application_mode(self) -> None:
        self._entered = True
        self.write(ENTER + MOUSE_ON * self.app.context.settings.mouse)
        self._report_size()
        self._terminal.listen(self)

    def disable_input(self) -> None:
        self._terminal.listen(None)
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
            self._terminal.close()

    def resize(self) -> None:
        if self._resizing.due is None:
            self._resizing.set(_RESIZE_SECONDS, self._report_size)

    def _report_size(self) -> None:
        size = window_of(self._terminal, self._limits)
        self.app.post_message(events.Resize(size, size))
        if size != self._terminal.size:
            self._warn(Problem("session.too_large", {"columns": size.width, "rows": size.height}))

    def _flooded(self, dropped: int) -> None:
        problem = Problem("session.too_fast", {"count": self._limits.input_rate})
        if dropped > LONGEST_FLOOD:
            self._terminal.close(problem)
        elif self._warnings.spend():
            self._warn(problem)

    def _warn(self, problem: Problem) -> None:
        self.app.call_later(self.app.warn, problem)  # in the app's own task, not the transport's


def window_of(terminal: TerminalSession, limits: Limits) -> Size:
    """As much of the terminal's window as the app may use."""
    width, height = terminal.size
    return Size(min(width, limits.max_columns), min(height, limits.max_rows))
