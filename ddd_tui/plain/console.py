"""Lines from standard input and to standard output."""

import asyncio
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from ddd_tui.plain import local_terminal
from ddd_tui.plain.lines import LONGEST_LINE, wrapped

T = TypeVar("T")

_CHUNK = 4096


class Console:
    """The `Lines` of this process. In a terminal they can be edited, and wrap between words."""

    def __init__(self) -> None:
        self.interactive = bool(sys.stdin and sys.stdin.isatty())
        self.early = False
        self._on_screen = bool(sys.stdout and sys.stdout.isatty())
        self._typed_ahead: deque[str] = deque()
        self._unread = b""

    def mark(self) -> None:
        if self.interactive:
            self._typed_ahead += local_terminal.take_typed_lines()

    def write(self, line: str) -> None:
        width = os.get_terminal_size().columns if self._on_screen else 0
        print(wrapped(line, width) if width else line, flush=True)

    async def read(self) -> str | None:
        self.early = bool(self._typed_ahead)
        line: str | None
        if self.early:
            line = self._typed_ahead.popleft()
        elif self.interactive and self._on_screen:
            with local_terminal.line_editing():
                line = await _in_thread(_edit_line)
        else:
            line = await self._read_unedited()
        return line and line[:LONGEST_LINE]

    async def _read_unedited(self) -> str | None:
        while b"\n" not in self._unread:
            chunk = await _in_thread(_read_chunk)
            if not (chunk or self._unread):
                return None
            self._unread = self._unread[:LONGEST_LINE] + (chunk or b"\n")
        line, _, self._unread = self._unread.partition(b"\n")
        return line[:LONGEST_LINE].decode(errors="replace").removesuffix("\r")


async def _in_thread(read: Callable[[], T]) -> T:
    # Only a blocking read suits files, pipes and terminals on every system. It gets a daemon
    # thread, because the program would wait for one of asyncio's own threads before it exits.
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()
    threading.Thread(target=lambda: result.set_result(read()), daemon=True).start()
    return await asyncio.wrap_future(result)


def _edit_line() -> str | None:
    try:
        return input()
    except (EOFError, OSError, KeyboardInterrupt):  # Windows tells Ctrl+C to the reading thread too
        return None


def _read_chunk() -> bytes:
    try:
        # Below `sys.stdin`'s buffer, whose lock Python needs when it shuts down.
        return os.read(sys.stdin.fileno(), _CHUNK) if sys.stdin else b""
    except (OSError, ValueError):  # closed, or hung up
        return b""
