"""The half of a server that holds the connections, and runs the screens and the coach."""

import importlib
import pkgutil
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.transport import Transport
from ddd_tui.cli.server.options import ServerOptions
from ddd_tui.cli.server.web_hosts import is_loopback, web_hosts
from ddd_tui.config.address import ServerAddress
from ddd_tui.hosting.admission import Admission
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.ports import Ports
from ddd_tui.ssh.authorized_keys import AuthorizedKeys
from ddd_tui.ssh.connection import SshContext
from ddd_tui.ssh.keys import host_key
from ddd_tui.ssh.listener import listening
from ddd_tui.table.study import StudyTables
from ddd_tui.text import Translator

_EVERYWHERE = ("", "0.0.0.0", "::")


class FrontEnd(NamedTuple):
    ssh: SshContext
    fingerprint: str
    web_port: int | None
    ports: Ports

    def greeting(self, options: ServerOptions, say: Translator) -> Iterator[str]:
        """What the host needs to know once it listens."""
        address = self.ssh.server.address
        yield say("serve.listening", host=options.host or "0.0.0.0, ::", port=address.port)
        yield say("serve.join", command=address.command())
        if self.web_port:
            yield say("serve.link", url=address.url, port=self.web_port)
        yield say("serve.fingerprint", fingerprint=self.fingerprint)
        if self.web_port and (hosts := web_hosts(options)) != [options.host]:
            yield say("serve.web_host", host=", ".join(hosts) or "0.0.0.0, ::", port=self.web_port)


@asynccontextmanager
async def front_end(
    options: ServerOptions, lobby: Transport, workers: Workers
) -> AsyncIterator[FrontEnd]:
    """At the end it says goodbye to every player."""
    folder, limits = options.folder, options.limits
    key = host_key(options.host_key or folder.host_key)
    keys = AuthorizedKeys(lobby, options.key_file() if options.role == "front" else None)
    address = ServerAddress(_public_name(options.name, options.host), options.port)
    server = ServerContext(lobby, limits, address, WorkerCoach(workers), StudyTables(), keys)
    ssh = SshContext(server, Admission(limits), keys)
    ports = Ports(options.host, shared=options.role == "front")
    async with listening(ssh, ports, options.port, key) as port:
        server.address = address._replace(port=port)
        async with _for_browsers(options, server, ssh.admission, ports) as web_port:
            yield FrontEnd(ssh, key.get_fingerprint(), web_port, ports)


def import_screens() -> None:
    """At home they load when first needed. On a server that would stall everybody."""
    for name in ("ddd_tui.pages", "ddd_tui.ui.screens", "ddd_tui.ui.widgets"):
        for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
            importlib.import_module(module.name)


@asynccontextmanager
async def _for_browsers(
    options: ServerOptions, server: ServerContext, admission: Admission, ports: Ports
) -> AsyncIterator[int | None]:
    if options.web_port is None:
        yield None
        return
    # Only now, since aiohttp is an extra.
    from ddd_tui.web.context import WebContext
    from ddd_tui.web.listener import serving_browsers
    from ddd_tui.web.site import Site

    hosts = web_hosts(options)
    is_proxied = bool(options.trusted_proxies) and is_loopback(hosts[0])
    name = server.address.host if is_proxied else _public_name(options.name, hosts[0])
    only_proxied = is_proxied and not is_loopback(name)
    site = Site(name, options.public_url, options.trusted_proxies, only_proxied=only_proxied)
    web = WebContext(server, admission, site)
    async with serving_browsers(web, ports, hosts, options.web_port) as port:
        server.address = server.address._replace(url=site.url(port))
        yield port


def _public_name(name: str | None, host: str) -> str:
    return name or (socket.gethostname() if host in _EVERYWHERE else host)
