"""What an app is given to work with. It differs between home and a server; the app does not."""

from datetime import date
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from ai.coach import Coach
from ddd_tui.bus.interfaces import GameStarter, Library, Study

if TYPE_CHECKING:  # play at home starts sooner without the lobby's messages
    from ddd_tui.client.lobby import LobbyClient
    from ddd_tui.config.address import ServerAddress
    from ddd_tui.runtime.idling import IdleExemption


class Online(NamedTuple):
    """A connected session with a server's lobby, and where other people find that server."""

    lobby: "LobbyClient"
    address: "ServerAddress"
    exemption: "IdleExemption"


class Services(NamedTuple):
    """All that the screens can ask of the other parts."""

    library: Library
    study: Study
    coach: Coach
    games: GameStarter | Online
    """Who opens tables: this computer, or a server."""
    records_folder: Path | None = None
    """Where the player can find their records as files, if anywhere."""


class Arrival(NamedTuple):
    """What a browser has come for, when something has to be asked first."""

    table: str | None = None
    """The code of the table to sit down at, once they have given a name."""
    link: str | None = None
    """A code that would make this browser a member's, if they agree."""
    only_to_link: bool = False
    """Whether there is nothing else for them here, as on a private server."""
    night: bool = False
    """Whether to join the club night, once they have given a name."""


class NightOpening(Enum):
    """A screen of the club night that a command has asked for."""

    NIGHT = auto()
    PROJECTOR = auto()


class Training(NamedTuple):
    """A part of the training that a command has asked for, by the id of its line in the menu."""

    part: Literal["puzzles", "ladder", "practice", "progress"]
    day: date | None = None
    """Of the puzzles, if not today."""
