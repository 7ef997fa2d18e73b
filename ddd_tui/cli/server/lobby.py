"""The half of a server that owns the tables, the clocks and the database."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bots.computer import Computer
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.admin_requests import SetDraining
from ddd_tui.bus.problems import ProblemError
from ddd_tui.cli.server.context import RoleContext
from ddd_tui.cli.server.options import ServerOptions
from ddd_tui.control.listener import taking_orders
from ddd_tui.lobby.service import LobbyService, running_lobby
from ddd_tui.storage.server.folder import ServerFolder
from ddd_tui.storage.server.key_file import KeyFile
from ddd_tui.text import Translator

BOT_PATIENCE = 1.5  # then the heuristic answers, so a move comes within two seconds


@contextmanager
def owning(folder: ServerFolder) -> Iterator[None]:
    if not (unlock := folder.lock()):
        raise ProblemError("serve.already_running", path=folder.path)
    try:
        folder.make_private()
        yield
    finally:
        unlock()


@asynccontextmanager
async def hosted_lobby(
    options: ServerOptions, workers: Workers, keys: KeyFile
) -> AsyncIterator[LobbyService]:
    """A lobby that takes the host's orders. Its folder must be owned."""
    folder, bots = options.folder, Computer(workers, BOT_PATIENCE)
    async with (
        running_lobby(folder, bots.decide, WorkerCoach(workers), options.limits, keys) as lobby,
        taking_orders(folder, lobby),
    ):
        yield lobby


def about_access(keys: KeyFile, say: Translator, *, has_keys: bool = True) -> str:
    if not keys.private:
        return say("serve.public")
    return say("serve.private" if has_keys else "serve.no_keys", path=keys.path)


async def drain_when_signalled(context: RoleContext, lobby: LobbyService) -> None:
    """As `admin drain` does, each time. It runs until it is cancelled."""
    while await context.drain.wait():
        context.drain.clear()
        await lobby.request(SetDraining(True))
