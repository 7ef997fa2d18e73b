"""`--role all`: the lobby and one front end, in one process and without a broker."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ddd_tui.bus.admin_requests import AnnounceAddress
from ddd_tui.cli.server.context import RoleContext
from ddd_tui.cli.server.front import FrontEnd, front_end, import_screens
from ddd_tui.cli.server.lobby import about_access, drain_when_signalled, hosted_lobby, owning
from ddd_tui.lobby.service import LobbyService
from ddd_tui.runtime.garbage import collect_garbage
from ddd_tui.runtime.log import log
from ddd_tui.runtime.tasks import first_of


@asynccontextmanager
async def serving(context: RoleContext) -> AsyncIterator[tuple[LobbyService, FrontEnd]]:
    options, workers = context.options, context.workers
    with owning(options.folder):
        async with (
            hosted_lobby(options, workers, options.key_file()) as lobby,
            front_end(options, context.measured(lobby), workers) as front,
        ):
            await lobby.request(AnnounceAddress(front.ssh.server.address))
            await front.ssh.authorized_keys.refresh()
            yield lobby, front


async def run(context: RoleContext) -> None:
    import_screens()
    async with serving(context) as (lobby, front):
        admission, say, options = front.ssh.admission, context.say, context.options
        context.report(
            lambda: lobby.readings()._replace(connections=admission.connections), admission
        )
        has_keys = bool(front.ssh.authorized_keys.entries)
        access = about_access(lobby.lobby.keys, say, has_keys=has_keys)
        context.tell(
            *front.greeting(options, say), access, say("serve.folder", path=options.folder.path)
        )
        log("started", port=front.ssh.server.address.port, shared_games=lobby.readings().games)
        await first_of(context.stopped(), drain_when_signalled(context, lobby), collect_garbage())
