"""`--role front`: only connections and screens, for a lobby on a broker."""

import asyncio
import os
from contextlib import suppress

from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli.server.context import RoleContext
from ddd_tui.cli.server.front import FrontEnd, front_end, import_screens
from ddd_tui.cluster.front_side import RemoteLobby
from ddd_tui.cluster.nats_broker import NatsBroker
from ddd_tui.cluster.protocol import FRONT_SUBJECTS, Timing
from ddd_tui.runtime.garbage import collect_garbage
from ddd_tui.runtime.log import log
from ddd_tui.runtime.readings import Readings
from ddd_tui.runtime.tasks import first_of

_LOOK_SECONDS, _KEYS_SECONDS = 0.25, 1


async def run(context: RoleContext) -> None:
    options, say = context.options, context.say
    broker = NatsBroker(options.nats, os.environ, FRONT_SUBJECTS)
    import_screens()
    options.folder.make()
    lobby = RemoteLobby(broker, Timing())
    # A task of its own, since the players' goodbyes still need the lobby.
    connected = asyncio.create_task(first_of(broker.run(), lobby.run()))
    try:
        await first_of(_ended(connected), broker.until_tried())
        if connected.done():  # refused, so nobody is to be invited
            connected.result()
        async with front_end(options, context.measured(lobby), context.workers) as front:
            lobby.announce(front.ssh.server.address)
            context.report(lambda: _readings(context, lobby, front), front.ssh.admission)
            context.tell(*front.greeting(options, say), say("serve.front", broker=broker.name))
            log("started", role="front", port=front.ssh.server.address.port)
            await first_of(_ended(connected), context.stopped(), _serve(context, front))
            if connected.done() or not lobby.reachable:
                lobby.close()
    finally:
        lobby.close()
        connected.cancel()
        await asyncio.wait([connected])
    if not connected.cancelled():
        connected.result()


async def _ended(task: asyncio.Task[None]) -> None:
    await asyncio.wait([task])


async def _serve(context: RoleContext, front: FrontEnd) -> None:
    await first_of(_drained(context, front), _compare_keys(front), collect_garbage())


async def _compare_keys(front: FrontEnd) -> None:
    """So that keys here close the other front ends, though nobody logs in at this one."""
    while True:
        with suppress(ProblemError):
            await front.ssh.authorized_keys.refresh()
        await asyncio.sleep(_KEYS_SECONDS)


async def _drained(context: RoleContext, front: FrontEnd) -> None:
    await context.drain.wait()
    front.ports.close()
    log("draining", connections=front.ssh.admission.connections)
    while front.ssh.admission.connections:  # noqa: ASYNC110 - it is waited for once
        await asyncio.sleep(_LOOK_SECONDS)


def _readings(context: RoleContext, lobby: RemoteLobby, front: FrontEnd) -> Readings:
    visits = (each.visit for each in lobby.memory.sessions.values())
    games = len({visit.code for visit in visits if visit and visit.at_game})
    ready = lobby.reachable and not context.drain.is_set()
    return Readings(ready, front.ssh.admission.connections, games)
