"""`--role lobby`: only the lobby, for front ends on a broker."""

import os

from ddd_tui.cli.server.context import RoleContext
from ddd_tui.cli.server.lobby import about_access, drain_when_signalled, hosted_lobby, owning
from ddd_tui.cluster.lobby_side import offering, until_alone
from ddd_tui.cluster.nats_broker import NatsBroker
from ddd_tui.cluster.protocol import LOBBY_SUBJECTS, Timing
from ddd_tui.runtime.garbage import collect_garbage
from ddd_tui.runtime.log import log
from ddd_tui.runtime.tasks import first_of
from ddd_tui.storage.server.key_file import KeyFile


async def run(context: RoleContext) -> None:
    broker = NatsBroker(context.options.nats, os.environ, LOBBY_SUBJECTS)
    with owning(context.options.folder):
        keys = context.options.key_file()
        context.tell(context.say("serve.lobby_waits", broker=broker.name))
        await first_of(
            broker.run(),
            _serve(context, broker, keys),
            context.stopped(),
            collect_garbage(),
        )


async def _serve(context: RoleContext, broker: NatsBroker, keys: KeyFile) -> None:
    options = context.options
    await until_alone(broker)
    async with (
        hosted_lobby(options, context.workers, keys) as lobby,
        offering(context.measured(lobby), broker, Timing(), lobby.note_contact) as offered,
    ):
        ready = context.say("serve.lobby_ready", path=options.folder.path)
        context.tell(about_access(keys, context.say), ready)
        context.report(lobby.readings)
        log("started", role="lobby", shared_games=lobby.readings().games)
        await first_of(offered.run(), drain_when_signalled(context, lobby))
