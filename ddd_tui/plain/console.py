"""Lines from standard input and to standard output."""

import asyncio
import os
import sys
import threading
from concurrent.futures import Future

from ddd_tui.plain.lines import LONGEST_LINE

_CHUNK = 4096


class Console:
    def __init__(self) -> None:
        self._unread = b""

    async def write(self, line: str) -> None:
        print(line, flush=True)

    async def read(self) -> str | None:
        while b"\n" not in self._unread:
            chunk = await _next_chunk()
            if not (chunk or self._unread):
                return None
            self._unread = self._unread[:LONGEST_LINE] + (chunk or b"\n")
        line, _, self._unread = self._unread.partition(b"\n")
        return line[:LONGEST_LINE].decode(errors="replace").removesuffix("\r")


async def _next_chunk() -> bytes:
    # Only a blocking read suits files, pipes and terminals on every system. It gets a daemon
    # thread, because the program would wait for one of asyncio's own threads before it exits.
    chunk: Future[bytes] = Future()
    chunk.set_running_or_notify_cancel()
    threading.Thread(target=lambda: chunk.set_result(_read_chunk()), daemon=True).start()
    return await asyncio.wrap_future(chunk)


def _read_chunk() -> bytes:
    try:
        # Below `sys.stdin`'s buffer, whose lock Python needs when it shuts down.
        return os.read(sys.stdin.fileno(), _CHUNK) if sys.stdin else b""
    except (OSError, ValueError):  # closed, or hung up
        return b""
