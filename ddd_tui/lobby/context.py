"""What all the rooms of one lobby have in common."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from ddd_tui.bus.interfaces import Decide
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.limits import Limits
from ddd_tui.lobby.feeds import Feeds
from ddd_tui.lobby.sessions import Sessions
from ddd_tui.runtime.log import log
from ddd_tui.runtime.tasks import BackgroundTasks
from ddd_tui.storage.server.database import Database
from ddd_tui.storage.server.games import StoredGame


@dataclass
class LobbyContext:
    database: Database
    decide: Decide
    limits: Limits
    feed: Feeds = field(default_factory=Feeds)
    sessions: Sessions = field(default_factory=Sessions)
    tasks: BackgroundTasks = field(default_factory=BackgroundTasks)
    on_result: list[Callable[[StoredGame], None]] = field(default_factory=list)
    """Called once a shared game has been stored as decided, and again as finished."""
    on_night_timeout: Callable[[list[int]], None] = lambda members: None
    """Called with the members whose time has run out in a club night's game."""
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
