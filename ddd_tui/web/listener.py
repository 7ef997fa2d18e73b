"""Listens for browsers, and says goodbye to them at the end."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web

from ddd_tui.bus.problems import CLOSING
from ddd_tui.hosting.ports import Ports
from ddd_tui.web.connection import WebConnection
from ddd_tui.web.context import WebContext
from ddd_tui.web.routes import application


@asynccontextmanager
async def serving_browsers(
    context: WebContext, ports: Ports, hosts: Sequence[str], port: int
) -> AsyncIterator[int]:
    """Gives the port, which matters if 0 was asked for."""
    # aiohttp's own logs quote requests, and with them codes and cookies.
    silent = logging.Logger("aiohttp", logging.CRITICAL + 1)
    runner = web.AppRunner(
        application(context), access_log=None, logger=silent, auto_decompress=False, max_headers=64
    )
    await runner.setup()
    http, connections = runner.server, set[WebConnection]()
    assert http
    try:
        opened = await ports.open(
            lambda: WebConnection(context, http(), connections), port, "--web-port", hosts
        )
        try:
            yield opened
        finally:
            ports.close()
            await asyncio.gather(*map(_say_goodbye, list(connections)))
    finally:
        await runner.cleanup()


async def _say_goodbye(connection: WebConnection) -> None:
    connection.close(CLOSING)
    await connection.lost.wait()
