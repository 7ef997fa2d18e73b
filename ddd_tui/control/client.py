"""Sends a request of `ddd-tui admin` to the running server."""

import json
import socket
from typing import TypeVar

from ddd_tui.bus import codec
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.transport import Request
from ddd_tui.control import FORMAT, LOOPBACK, PATIENCE
from ddd_tui.storage.files import read_bytes
from ddd_tui.storage.server.folder import ServerFolder

T = TypeVar("T")


def give_order(folder: ServerFolder, order: Request[T]) -> T:
    """Send a request to the server that runs from this folder, and wait for its reply."""
    # A killed server leaves its file behind, and by now the port may be some other program's.
    if not folder.in_use():
        raise ProblemError("admin.not_running", path=folder.path)
    if not folder.admin.exists():
        raise ProblemError("admin.not_ready", path=folder.path)
    try:
        details = json.loads(read_bytes(folder.admin))
        if details["format"] != FORMAT:
            raise ProblemError("admin.newer")
        with socket.create_connection((LOOPBACK, details["port"]), PATIENCE) as server:
            server.sendall(b"%s\n%s\n" % (details["token"].encode(), codec.encode(order)))
            with server.makefile("rb") as stream:
                return codec.decode_answer(order, stream.read())
    except (OSError, ValueError, KeyError, TypeError):
        raise ProblemError("admin.no_answer", path=folder.path) from None
