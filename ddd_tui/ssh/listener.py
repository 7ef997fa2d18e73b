"""Listens for SSH connections, and says goodbye to them at the end."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import asyncssh

from ddd_tui.bus.problems import CLOSING
from ddd_tui.hosting.ports import Ports
from ddd_tui.ssh import internals
from ddd_tui.ssh.connection import SshConnection, SshContext

_KEEPALIVES_MISSED = 3
_WINDOW = 1 << 16  # the most input that a client can have under way


@asynccontextmanager
async def listening(
    context: SshContext, ports: Ports, port: int, host_key: asyncssh.SSHKey
) -> AsyncIterator[int]:
    """Gives the port, which matters if 0 was asked for."""
    opened = await _listen(context, ports, port, host_key)
    try:
        yield opened
    finally:
        ports.close()
        await asyncio.gather(*map(_say_goodbye, list(context.connections)))


async def _listen(context: SshContext, ports: Ports, port: int, host_key: asyncssh.SSHKey) -> int:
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
        keepalive_interval=context.server.limits.silence_seconds / (_KEEPALIVES_MISSED + 1),
        keepalive_count_max=_KEEPALIVES_MISSED,
        window=_WINDOW,
    )
    loop = asyncio.get_running_loop()
    connection = partial(internals.AnyLoginConnection, loop, options)
    return await ports.open(connection, port, "--port")


async def _say_goodbye(connection: SshConnection) -> None:
    connection.close(CLOSING)
    await connection.gone()
