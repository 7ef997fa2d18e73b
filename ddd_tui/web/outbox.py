"""Messages on their way to a page."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMsgType, web


class Outbox:
    """Takes messages without waiting, and `deliver` sends them in order.

    A terminal's output is a binary message, and everything else is JSON.
    """

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.unsent_bytes = 0
        self._socket = socket
        self._queue = asyncio.Queue[tuple[bytes, WSMsgType] | None]()

    def put_output(self, text: str) -> None:
        self._put(text.encode(errors="replace"), WSMsgType.BINARY)

    def put(self, kind: str, **facts: object) -> None:
        self._put(json.dumps({"type": kind, **facts}).encode(), WSMsgType.TEXT)

    def finish(self) -> None:
        self._queue.put_nowait(None)

    async def deliver(self) -> None:
        """Until all that came before `finish` is sent, or the connection is lost."""
        with suppress(ConnectionError):
            while message := await self._queue.get():
                self.unsent_bytes -= len(message[0])
                await self._socket.send_frame(*message)

    def _put(self, data: bytes, kind: WSMsgType) -> None:
        self.unsent_bytes += len(data)
        self._queue.put_nowait((data, kind))
