"""Opens a transport's port, or says why it cannot be opened."""

import asyncio
import errno
import socket
from collections.abc import Callable

from ddd_tui.bus.problems import ProblemError

_FAULTS = {
    errno.EADDRINUSE: "serve.port_taken",
    errno.EACCES: "serve.port_forbidden",
    errno.EADDRNOTAVAIL: "serve.bad_host",
}


async def open_port(
    connection: Callable[[], asyncio.Protocol], host: str, port: int, flag: str
) -> asyncio.Server:
    """`flag` is the one with which the host can choose another port."""
    try:
        return await asyncio.get_running_loop().create_server(connection, host, port, backlog=1024)
    except (socket.gaierror, UnicodeError):
        raise ProblemError("serve.bad_host", host=host, port=port) from None
    except OSError as error:
        fault = _FAULTS.get(error.errno or errno.EADDRNOTAVAIL, "serve.cannot_listen")
        cause = error.strerror or error
        raise ProblemError(fault, cause=cause, host=host, port=port, flag=flag) from None


def port_of(listener: asyncio.Server) -> int:
    """It matters if 0 was asked for."""
    port: int = listener.sockets[0].getsockname()[1]
    return port
