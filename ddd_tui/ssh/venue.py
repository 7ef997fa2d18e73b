"""What all the connections of one server have in common."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.load import LoadMeter
from ddd_tui.ssh.coach import FairCoach
from ddd_tui.ssh.collector import Collector
from ddd_tui.ssh.door import Door
from ddd_tui.storage.games import StoredGames
from ddd_tui.storage.people import StoredPeople
from ddd_tui.table.hall import Hall
from ddd_tui.table.member import Member
from ddd_tui.ui.online.base import Address

if TYPE_CHECKING:
    from ddd_tui.ssh.connection import Connection


@dataclass
class Venue:
    limits: Limits
    address: Address
    door: Door
    hall: Hall
    people: StoredPeople
    games: StoredGames
    coach: WorkerCoach
    load: LoadMeter = field(default_factory=LoadMeter)
    connections: "dict[Connection, None]" = field(default_factory=dict)
    """In the order in which they came, with those that are being turned away."""

    def __post_init__(self) -> None:
        self.collector = Collector(self.connections, lambda: self.load.busy)

    def coach_for(self, member: Member) -> FairCoach:
        return FairCoach(self.coach, lambda: self.hall.at_rated_game(member.id))
