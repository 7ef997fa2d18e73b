"""One TCP connection to the web port, from its first byte to its end."""

import asyncio
from collections.abc import Callable
from typing import cast

from aiohttp import web

from ddd_tui.bus.problems import Problem
from ddd_tui.runtime.addresses import plain_address
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.web.context import WebContext

PARTING_SECONDS = 2.0


class WebConnection(asyncio.Protocol):
    """Stands in front of aiohttp's protocol, which neither counts connections nor times them.

    A connection makes one request. Until that has become a player's session, it counts as waiting,
    and has only the time to log in.
    """

    def __init__(
        self, context: WebContext, http: asyncio.Protocol, connections: "set[WebConnection]"
    ) -> None:
        self.peer = "0.0.0.0"
        self.lost = asyncio.Event()
        self._context = context
        self._http = http
        self._connections = connections
        self._waiting = False
        self._counted_address: str | None = None
        self._close_session: Callable[[Problem | None], None] | None = None
        self._deadline = OneShotTimer()

    @staticmethod
    def of(request: web.BaseRequest) -> "WebConnection":
        if not request.transport or request.transport.is_closing():
            raise ConnectionResetError
        return cast(WebConnection, request.transport.get_protocol())

    def wait_as(self, address: str) -> bool:
        """Count it for the client that a proxy has named. False if that one has too many."""
        self._end_waiting()
        return self._begin_waiting(address)

    def begin_session(self, close: Callable[[Problem | None], None]) -> None:
        """`close` is called when the connection is lost, or the server stops."""
        self._close_session = close
        self._deadline.cancel()
        self._end_waiting()
        if self.lost.is_set():
            close(None)

    def close(self, why: Problem) -> None:
        """A session first tells why."""
        if self._close_session:
            self._close_session(why)
            self.abort_soon()
        else:
            self.abort()

    def abort(self) -> None:
        if not self.lost.is_set():
            self._transport.abort()

    def abort_soon(self) -> None:
        """For a client that will not take its last messages, or not hang up."""
        if not self.lost.is_set():
            self._deadline.set(PARTING_SECONDS, self.abort)

    # Called by asyncio

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if peer := transport.get_extra_info("peername"):
            self.peer = plain_address(peer[0])
        self._connections.add(self)
        self._http.connection_made(transport)
        # A proxy speaks for many addresses, and has yet to say for which.
        if self._begin_waiting(None if self._context.site.is_proxy(self.peer) else self.peer):
            self._deadline.set(self._context.server.limits.login_seconds, self.abort)
        else:
            self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost.set()
        self._deadline.cancel()
        self._end_waiting()
        self._connections.discard(self)
        self._http.connection_lost(exc)
        if self._close_session:
            self._close_session(None)
            self._close_session = None

    def data_received(self, data: bytes) -> None:
        self._http.data_received(data)

    def eof_received(self) -> None:
        self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def _begin_waiting(self, address: str | None) -> bool:
        self._counted_address = address
        self._waiting = self._context.admission.begin_waiting(address)
        return self._waiting

    def _end_waiting(self) -> None:
        if self._waiting:
            self._waiting = False
            self._context.admission.end_waiting(self._counted_address)
