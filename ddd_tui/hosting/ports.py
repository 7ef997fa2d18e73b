"""Opens the ports of a process, or says why it cannot be opened."""

import asyncio
import errno
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ddd_tui.bus.problems import ProblemError

_FAULTS = {
    errno.EADDRINUSE: "serve.port_taken",
    errno.EACCES: "serve.port_forbidden",
    errno.EADDRNOTAVAIL: "serve.bad_host",
}


class Ports:
    """The ports on which players connect. If `shared`, other processes may listen on them too."""

    def __init__(self, host: str, *, shared: bool = False) -> None:
        self._host = host
        self._shared = shared and hasattr(socket, "SO_REUSEPORT")
        self._listeners: list[asyncio.Server] = []

    async def open(
        self,
        connection: Callable[[], asyncio.Protocol],
        port: int,
        flag: str,
        hosts: Sequence[str] = (),
    ) -> int:
        """On each of `hosts`, or else on the usual one. Gives the port, in case 0 was asked for."""
        for host in hosts or [self._host]:
            with explained(host, port, flag):
                listener = await asyncio.get_running_loop().create_server(
                    connection, host, port, backlog=1024, reuse_port=self._shared
                )
            self._listeners.append(listener)
            port = listener.sockets[0].getsockname()[1]
        return port

    def close(self) -> None:
        """Take no more connections. Those that are there go on."""
        for listener in self._listeners:
            listener.close()


@contextmanager
def explained(host: str, port: int, flag: str) -> Iterator[None]:
    """Turns a failure to listen into a problem. With `flag` the host can choose another port."""
    facts = {"host": host, "port": port, "flag": flag, "host_flag": flag.replace("port", "host")}
    try:
        yield
    except (socket.gaierror, UnicodeError):
        raise ProblemError("serve.bad_host", **facts) from None
    except OSError as error:
        fault = _FAULTS.get(error.errno or errno.EADDRNOTAVAIL, "serve.cannot_listen")
        raise ProblemError(fault, cause=error.strerror or error, **facts) from None
