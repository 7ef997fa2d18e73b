"""Listens for SSH connections, and says goodbye to them at the end."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import asyncssh

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.ssh import internals
from ddd_tui.ssh.connection import SshConnection, SshContext
from ddd_tui.storage.files import cause_of

_KEEPALIVES_MISSED = 3
_WINDOW = 1 << 16  # the most input that a client can have under way
_LISTENING_FAULTS = {
    errno.EADDRINUSE: "serve.port_taken",
    errno.EACCES: "serve.port_forbidden",
    errno.EADDRNOTAVAIL: "serve.bad_host",
}


@asynccontextmanager
async def listening(
    context: SshContext, host: str, port: int, host_key: asyncssh.SSHKey
) -> AsyncIterator[int]:
    """Gives the port, which matters if 0 was asked for."""
    listener = await _listen(context, host, port, host_key)
    try:
        yield listener.sockets[0].getsockname()[1]
    finally:
        listener.close()
        await asyncio.gather(*map(_say_goodbye, list(context.connections)))


async def _listen(
    context: SshContext, host: str, port: int, host_key: asyncssh.SSHKey
) -> asyncio.Server:
    options = asyncssh.SSHServerConnectionOptions(
        server_factory=partial(SshConnection, context),
        server_host_keys=[host_key],
        config=None,
        errors="ignore",  # so that bytes that are not UTF-8 do not end a connection
        line_editor=False,  # a session feeds one itself
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        # Dropbear guesses this one, and asyncssh mistakes the guess unless it is listed first.
        kex_algs="^curve25519-sha256",
        compression_algs=["none"],
        login_timeout=0,  # a connection times itself, so that it can say why
        keepalive_interval=_keepalive_seconds(context.server.limits.grace_seconds),
        keepalive_count_max=_KEEPALIVES_MISSED,
        window=_WINDOW,
    )
    loop = asyncio.get_running_loop()
    connection = partial(internals.AnyLoginConnection, loop, options)
    try:
        return await loop.create_server(connection, host, port, backlog=1024)
    except (socket.gaierror, UnicodeError):
        raise ProblemError("serve.bad_host", host=host, port=port) from None
    except OSError as error:
        fault = _LISTENING_FAULTS.get(error.errno or errno.EADDRNOTAVAIL, "serve.cannot_listen")
        raise ProblemError(fault, cause=cause_of(error), host=host, port=port) from None


def _keepalive_seconds(grace: float) -> float:
    """A silent client is dropped after four of these, which is two thirds of the grace time."""
    return min(max(grace / 6, 1), 30)


async def _say_goodbye(connection: SshConnection) -> None:
    connection.close(Problem("admission.closing"))
    await connection.gone()
