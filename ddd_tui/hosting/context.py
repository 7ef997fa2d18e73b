"""What all the connections of one server process have in common."""

from dataclasses import dataclass, field

from ai.coach import Coach
from ddd_tui.bus.interfaces import Study
from ddd_tui.bus.transport import Transport
from ddd_tui.config.address import ServerAddress
from ddd_tui.config.limits import Limits
from ddd_tui.hosting.privacy import KeyList
from ddd_tui.runtime.load import LoadMeter


@dataclass
class ServerContext:
    lobby: Transport
    limits: Limits
    address: ServerAddress
    coach: Coach
    study: Study
    keys: KeyList
    load: LoadMeter = field(default_factory=LoadMeter)
