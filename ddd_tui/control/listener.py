"""Takes the requests of `ddd-tui admin`, and passes them to the lobby."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from ddd_tui.bus import codec
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.transport import Request, Transport
from ddd_tui.control import FORMAT, LOOPBACK, PATIENCE
from ddd_tui.storage.server.folder import ServerFolder, write_private


@asynccontextmanager
async def taking_orders(folder: ServerFolder, lobby: Transport) -> AsyncIterator[None]:
    token = secrets.token_hex(16)

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError):  # not from `ddd-tui admin`
            async with asyncio.timeout(PATIENCE):
                shown, order = await reader.readline(), await reader.readline()
            if secrets.compare_digest(shown.strip(), token.encode()):
                writer.write(await _answer(lobby, order))

    listener = await asyncio.start_server(serve, LOOPBACK, 0)
    try:
        port = listener.sockets[0].getsockname()[1]
        details = {"format": FORMAT, "port": port, "token": token}
        write_private(folder.admin, json.dumps(details).encode())
        yield
    finally:
        listener.close()
        folder.admin.unlink(missing_ok=True)


async def _answer(lobby: Transport, data: bytes) -> bytes:
    try:
        order = codec.decode(data)
        if isinstance(order, Request):
            return codec.encode_answer(order, await lobby.request(order))
    except ProblemError as error:
        return codec.encode_refusal(error.problem)
    except codec.CodecError:
        pass
    return codec.encode_refusal(Problem("admin.newer"))
