"""Short connections that ask a NATS server what nats-py does not tell: whom it lets in, and why.

Each raises `OSError` if the server is away, silent, or no NATS server.
"""

import asyncio
import json
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from ddd_tui.bus.problems import ProblemError
from ddd_tui.runtime.addresses import plain_address

_USUAL_PORT = 4222
_PATIENCE_SECONDS = 2
_ALERT_SECONDS = 0.5


class _Greeted(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    host: str
    info: dict[str, object]
    """The server's first line, in which it says what it wants of a client."""

    @property
    def needs_certificate(self) -> bool:
        return bool(self.info.get("tls_required") and self.info.get("tls_verify"))

    async def start_tls(self, tls: ssl.SSLContext | None) -> None:
        await self.writer.start_tls(tls or ssl.create_default_context(), server_hostname=self.host)


async def check_safety(url: str, name: str, *, insists_on_tls: bool) -> None:
    """Raises `ProblemError` if the server lets anybody in, or our password would be exposed."""
    async with _greeted(url) as server:
        is_encrypted = insists_on_tls or server.info.get("tls_required")
        if not is_encrypted and _is_public(server.writer.get_extra_info("peername")):
            raise ProblemError("cluster.public_broker", broker=name)
        if await _admits_anybody(server):
            raise ProblemError("cluster.open_broker", broker=name)


async def asks_for_credentials(url: str, tls: ssl.SSLContext | None) -> bool:
    """Takes the server's word for it. Unlike a failed login, that leaves no error in its log."""
    async with _greeted(url) as server:
        if server.info.get("tls_required"):
            await server.start_tls(tls)
        return server.needs_certificate or bool(server.info.get("auth_required"))


async def check_certificate(url: str, tls: ssl.SSLContext | None) -> None:
    """Raises `ssl.SSLError` if the server refuses our certificate, or misses one.

    In TLS 1.3 that comes after the handshake. A client that is writing by then sees only a reset.
    """
    async with _greeted(url) as server:
        if server.info.get("tls_verify"):
            await server.start_tls(tls)
            with suppress(TimeoutError):
                async with asyncio.timeout(_ALERT_SECONDS):
                    await server.reader.read(1)


def _is_public(peer: tuple[str, int] | None) -> bool:
    return bool(peer and ip_address(plain_address(peer[0])).is_global)


async def _admits_anybody(server: _Greeted) -> bool:
    """Tries to log in with nothing, since some servers ask for credentials and do not insist."""
    if server.needs_certificate:
        return False
    if server.info.get("tls_required"):
        unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # nothing secret is sent
        unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
        await server.start_tls(unchecked)
    server.writer.write(b'CONNECT {"verbose":false,"name":"ddd-tui check"}\r\nPING\r\n')
    async for line in server.reader:
        if line.startswith(b"PONG"):
            return True
        if b"authorization violation" in line.lower():
            return False
    raise ConnectionResetError


@asynccontextmanager
async def _greeted(url: str) -> AsyncIterator[_Greeted]:
    parts = urlsplit(url)
    host = parts.hostname or ""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            reader, writer = await asyncio.open_connection(host, parts.port or _USUAL_PORT)
            try:
                verb, _, info = (await reader.readline()).partition(b" {")
                if verb != b"INFO":
                    raise ConnectionAbortedError
                yield _Greeted(reader, writer, host, json.loads(b"{" + info))
            finally:
                writer.close()
    except ssl.SSLError:  # some of which are a `ValueError` too
        raise
    except ValueError:
        raise ConnectionAbortedError from None
