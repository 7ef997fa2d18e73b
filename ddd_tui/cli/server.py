"""Wires the parts of a server together, and takes them apart in the right order."""

import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bots.computer import Computer
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.admin_requests import AnnounceAddress
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.address import ServerAddress
from ddd_tui.config.limits import Limits
from ddd_tui.control.listener import taking_orders
from ddd_tui.hosting.admission import Admission
from ddd_tui.hosting.context import ServerContext
from ddd_tui.lobby.service import LobbyService, running_lobby
from ddd_tui.runtime.addresses import Network
from ddd_tui.ssh.authorized_keys import AuthorizedKeys
from ddd_tui.ssh.connection import SshContext
from ddd_tui.ssh.keys import host_key
from ddd_tui.ssh.listener import listening
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.table.study import StudyTables

BOT_PATIENCE = 1.5  # then the heuristic answers, so a move comes within two seconds
_EVERYWHERE = ("", "0.0.0.0", "::")


@dataclass(frozen=True)
class ServerOptions:
    folder: ServerFolder
    host: str
    port: int
    name: str | None = None
    """What players call the host, if not what it listens on."""
    authorized_keys: Path | None = None
    workers: int = 1
    limits: Limits = field(default_factory=Limits)
    web_port: int | None = None
    """Without one, browsers are not served."""
    public_url: str | None = None
    trusted_proxies: tuple[Network, ...] = ()


class RunningServer(NamedTuple):
    lobby: LobbyService
    ssh: SshContext
    fingerprint: str
    web_port: int | None


@asynccontextmanager
async def serving(options: ServerOptions) -> AsyncIterator[RunningServer]:
    folder, limits = options.folder, options.limits
    async with AsyncExitStack() as stack:
        if not (unlock := folder.lock()):
            raise ProblemError("serve.already_running", path=folder.path)
        stack.callback(unlock)
        folder.make_private()
        key, authorized_keys = host_key(folder.host_key), _authorized_keys(options)
        workers = Workers(options.workers)
        stack.push_async_callback(workers.close)
        bots, coach = Computer(workers, BOT_PATIENCE), WorkerCoach(workers)
        lobby = await stack.enter_async_context(running_lobby(folder, bots.decide, coach, limits))
        await stack.enter_async_context(taking_orders(folder, lobby))
        address = ServerAddress(_public_name(options), options.port)
        server = ServerContext(lobby, limits, address, coach, StudyTables(), authorized_keys)
        ssh = SshContext(server, Admission(limits), authorized_keys)
        port = await stack.enter_async_context(listening(ssh, options.host, options.port, key))
        server.address = address._replace(port=port)
        web_port = await stack.enter_async_context(_for_browsers(options, server, ssh.admission))
        await lobby.request(AnnounceAddress(server.address))
        yield RunningServer(lobby, ssh, key.get_fingerprint(), web_port)


@asynccontextmanager
async def _for_browsers(
    options: ServerOptions, server: ServerContext, admission: Admission
) -> AsyncIterator[int | None]:
    if options.web_port is None:
        yield None
        return
    # Only now, since aiohttp is an extra.
    from ddd_tui.web.context import WebContext
    from ddd_tui.web.listener import serving_browsers
    from ddd_tui.web.site import Site

    site = Site(server.address.host, options.public_url, options.trusted_proxies)
    web = WebContext(server, admission, site)
    async with serving_browsers(web, options.host, options.web_port) as port:
        server.address = server.address._replace(url=site.url(port))
        yield port


def _authorized_keys(options: ServerOptions) -> AuthorizedKeys:
    given = options.authorized_keys
    return AuthorizedKeys(given or options.folder.authorized_keys, required=given is not None)


def _public_name(options: ServerOptions) -> str:
    return options.name or (socket.gethostname() if options.host in _EVERYWHERE else options.host)
