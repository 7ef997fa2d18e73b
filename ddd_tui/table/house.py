"""What all the tables of one server have in common."""

from dataclasses import dataclass, field

from ddd_tui.bus.feed import Feed
from ddd_tui.bus.ledger import Games, People
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.protocols import Bots
from ddd_tui.config.limits import Limits


@dataclass
class House:
    people: People
    games: Games
    bots: Bots
    limits: Limits
    draining: bool = False
    """Whether the host has stopped new games."""
    changes: Feed[int] = field(default_factory=lambda: Feed(0))
    """Counts whatever may have changed the lobby."""

    def note_change(self) -> None:
        self.changes.set(self.changes.value + 1)

    def allow_new_game(self) -> None:
        if self.draining:
            raise ProblemError("lobby.draining")
