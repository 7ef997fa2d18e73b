"""Puts a server together, and takes it apart in the right order."""

import asyncio
import errno
import os
import socket
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import asyncssh

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bots.computer import Computer
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.log import log
from ddd_tui.ssh import admin
from ddd_tui.ssh.connection import Connection
from ddd_tui.ssh.control import taking_orders
from ddd_tui.ssh.door import Door
from ddd_tui.ssh.folder import ServerFolder
from ddd_tui.ssh.keys import GuestList, host_key
from ddd_tui.ssh.venue import Venue
from ddd_tui.storage.bans import Bans
from ddd_tui.storage.database import Database
from ddd_tui.storage.files import cause_of
from ddd_tui.storage.games import StoredGames
from ddd_tui.storage.people import StoredPeople
from ddd_tui.table.hall import Hall
from ddd_tui.table.house import House
from ddd_tui.ui.online.base import Address

BOT_PATIENCE = 1.5  # then the heuristic answers, so a move comes within two seconds
_DAY, _HOUR = 86_400, 3600
_KEEPALIVE_SECONDS = 30
_WINDOW = 1 << 16  # the most input that a client can have under way
_EVERYWHERE = ("", "0.0.0.0", "::")
_LISTENING_FAULTS = {
    errno.EADDRINUSE: "serve.port_taken",
    errno.EACCES: "serve.port_forbidden",
    errno.EADDRNOTAVAIL: "serve.bad_host",
}


@dataclass(frozen=True)
class Setup:
    folder: ServerFolder
    host: str
    port: int
    name: str | None = None
    """What players call the host, if not what it listens on."""
    authorized_keys: Path | None = None
    workers: int = 1
    limits: Limits = field(default_factory=Limits)


class Server(NamedTuple):
    venue: Venue
    fingerprint: str


@asynccontextmanager
async def serving(setup: Setup) -> AsyncIterator[Server]:
    folder = setup.folder
    async with AsyncExitStack() as stack:
        if not (lock := folder.claim()):
            raise ProblemError("serve.already_running", path=folder.path)
        stack.callback(lock.release)
        key = host_key(folder.host_key)
        database = Database(folder.database)
        stack.callback(database.close)
        workers = Workers(setup.workers)
        stack.push_async_callback(workers.close)
        venue = _venue(setup, database, workers)
        stack.callback(venue.hall.close)
        _expire(venue)
        venue.hall.reopen()
        stack.callback(asyncio.create_task(_keep_expiring(venue)).cancel)
        await stack.enter_async_context(taking_orders(folder, partial(admin.obey, venue)))
        listener = await _listen(setup, venue, key)
        venue.address = venue.address._replace(port=listener.get_port())
        stack.push_async_callback(_say_goodbye, venue)
        stack.callback(listener.close)
        yield Server(venue, key.get_fingerprint())


def _venue(setup: Setup, database: Database, workers: Workers) -> Venue:
    people, games, limits = StoredPeople(database), StoredGames(database), setup.limits
    usual = setup.folder.authorized_keys
    keys = setup.authorized_keys or (usual if os.path.lexists(usual) else None)
    name = setup.name or (socket.gethostname() if setup.host in _EVERYWHERE else setup.host)
    return Venue(
        limits,
        Address(name, setup.port),
        Door(limits, Bans(database), GuestList(keys) if keys else None),
        Hall(House(people, games, Computer(workers, BOT_PATIENCE), limits)),
        people,
        games,
        WorkerCoach(workers),
    )


async def _listen(setup: Setup, venue: Venue, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    where = {"host": setup.host, "port": setup.port}
    try:
        return await asyncssh.listen(
            setup.host,
            setup.port,
            server_factory=partial(Connection, venue),
            server_host_keys=[key],
            config=None,
            encoding=None,  # bytes, so that invalid UTF-8 does not end a connection
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            # Dropbear guesses this one, and asyncssh mistakes the guess unless it is listed first.
            kex_algs="^curve25519-sha256",
            compression_algs=["none"],
            login_timeout=0,  # a connection times itself, so that it can say why
            keepalive_interval=_KEEPALIVE_SECONDS,
            window=_WINDOW,
            backlog=1024,
        )
    except (socket.gaierror, UnicodeError):
        raise ProblemError("serve.bad_host", **where) from None
    except OSError as error:
        fault = _LISTENING_FAULTS.get(error.errno or errno.EADDRNOTAVAIL, "serve.cannot_listen")
        raise ProblemError(fault, cause=cause_of(error), **where) from None


async def _say_goodbye(venue: Venue) -> None:
    connections = list(venue.connections)
    for connection in connections:
        connection.close(Problem("admission.closing"))
    for connection in connections:
        await connection.gone()


def _expire(venue: Venue) -> None:
    before = time.time() - venue.limits.keep_days * _DAY
    with suppress(ProblemError):  # then in an hour
        if count := venue.games.expire(before):
            log("games-expired", count=count)
        venue.people.expire(before)


async def _keep_expiring(venue: Venue) -> None:
    while True:
        await asyncio.sleep(_HOUR)
        _expire(venue)
