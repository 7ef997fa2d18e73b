"""The line from the host's shell to a running server.

It is a port on loopback, with a token in a file that only the host can read. Unlike a Unix socket,
that works on every system and at any length of path.
"""

import asyncio
import json
import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from ddd_tui.bus.problems import ProblemError
from ddd_tui.ssh.folder import ServerFolder, write_private
from ddd_tui.storage.files import read_bytes
from ddd_tui.text import Translator

FORMAT = 1
_LOOPBACK = "127.0.0.1"
_PATIENCE = 10.0

Obey = Callable[[Translator, str, str], list[str]]


@asynccontextmanager
async def taking_orders(folder: ServerFolder, obey: Obey) -> AsyncIterator[None]:
    token = secrets.token_hex(16)

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, ValueError, TypeError, RecursionError):  # not from `ddd-tui admin`
            line = await asyncio.wait_for(reader.readline(), _PATIENCE)
            shown, language, order, target = json.loads(line)
            if secrets.compare_digest(shown, token):
                say = Translator(language)
                try:
                    reply: dict[str, object] = {"lines": obey(say, order, target)}
                except ProblemError as error:
                    reply = {"refusal": say.problem(error.problem)}
                writer.write(json.dumps(reply).encode())
        writer.close()

    listener = await asyncio.start_server(answer, _LOOPBACK, 0)
    try:
        port = listener.sockets[0].getsockname()[1]
        write_private(
            folder.admin, json.dumps({"format": FORMAT, "port": port, "token": token}).encode()
        )
        yield
    finally:
        listener.close()
        folder.admin.unlink(missing_ok=True)


def give_order(folder: ServerFolder, say: Translator, order: str, target: str) -> list[str]:
    # A killed server leaves its file behind, and by now the port may be some other program's.
    if not folder.in_use():
        raise ProblemError("admin.not_running", path=folder.path)
    try:
        line = json.loads(read_bytes(folder.admin))
        if line["format"] > FORMAT:
            raise ProblemError("admin.newer")
        with socket.create_connection((_LOOPBACK, line["port"]), _PATIENCE) as server:
            server.sendall(
                json.dumps([line["token"], say.language, order, target]).encode() + b"\n"
            )
            with server.makefile("rb") as stream:
                reply = json.load(stream)
    except (OSError, ValueError, KeyError, TypeError):
        raise ProblemError("admin.no_answer", path=folder.path) from None
    if "refusal" in reply:
        raise ProblemError("admin.refused", reason=reply["refusal"])
    return list(reply["lines"])
