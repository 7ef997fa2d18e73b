"""What all the rooms of one lobby have in common."""

from collections.abc import Awaitable
from dataclasses import dataclass, field

from ddd_tui.bus.interfaces import Decide
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.limits import Limits
from ddd_tui.lobby.events import Events
from ddd_tui.lobby.feeds import Feeds
from ddd_tui.lobby.sessions import Sessions
from ddd_tui.runtime.log import log
from ddd_tui.runtime.tasks import BackgroundTasks
from ddd_tui.runtime.timers import StoppableClock
from ddd_tui.storage.server.database import Database


@dataclass
class LobbyContext:
    database: Database
    decide: Decide
    limits: Limits
    feed: Feeds = field(default_factory=Feeds)
    sessions: Sessions = field(default_factory=Sessions)
    tasks: BackgroundTasks = field(default_factory=BackgroundTasks)
    events: Events = field(default_factory=Events)
    clock: StoppableClock = field(default_factory=StoppableClock)
    """For every limit on a player's time. It stands still while they cannot be reached."""
    draining: bool = False
    """Whether the host has stopped new games."""

    def check_not_draining(self) -> None:
        if self.draining:
            raise ProblemError("lobby.draining")

    def in_background(self, write: Awaitable[object]) -> None:
        """Await a write in the background. It only tidies up, so a failure is logged."""

        async def logging_failure() -> None:
            try:
                await write
            except ProblemError as error:
                log("write-failed", **error.problem.facts)

        self.tasks.start(logging_failure())
