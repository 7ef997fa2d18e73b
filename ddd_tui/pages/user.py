"""One player's side of the program. None of it is global, since a process may serve many."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ai.coach import Coach
from ddd_tui.bus.interfaces import Library, Study
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.settings import Settings
from ddd_tui.text import LANGUAGES, Translator

if TYPE_CHECKING:  # play at home starts sooner without the lobby's messages
    from ddd_tui.client.games import Games, RoomLink
    from ddd_tui.client.lobby import LobbyClient
    from ddd_tui.config.address import ServerAddress
    from ddd_tui.runtime.idling import IdleExemption
    from ddd_tui.runtime.load import LoadMeter


class Server(NamedTuple):
    """A session with a server's lobby, and where other people find that server."""

    lobby: "LobbyClient"
    address: "ServerAddress"
    exemption: "IdleExemption"
    load: "LoadMeter"


@dataclass
class User:
    """All that pages can ask of the other parts. Home and a server differ only in what is here."""

    library: Library
    study: Study
    coach: Coach
    games: "Games"
    settings: Settings
    language: str
    """The terminal's, for somebody who has chosen none."""
    insists: bool = False
    """Whether that language holds even against the settings, until they are changed."""
    online: Server | None = None
    records_folder: Path | None = None
    bot_command: str = ""
    """What starts the outside bot, if the command line has named one."""
    unicode: bool = True
    in_browser: bool = False
    zone: tzinfo | None = None
    in_lines: bool = False
    """Whether pages are read out. Then nothing waits to be looked at, and nothing is animated."""
    scripted: bool = False
    """Whether a program may be answering blindly, so that no setting may add a question."""
    is_back: bool = False
    """Whether they were cut off a moment ago, and have not newly arrived."""
    has_played: bool = False
    """Whether they have been at a game since they last saw the menu."""
    room: "RoomLink | None" = None
    parting: str = ""
    """A line to print once the screen has closed."""

    @property
    def say(self) -> Translator:
        chosen = self.settings.language
        language = chosen if chosen in LANGUAGES and not self.insists else self.language
        return Translator(language, self.in_browser, self.zone)

    @property
    def server(self) -> Server:
        if not self.online:
            raise ProblemError("page.needs_server")
        return self.online

    @property
    def lobby(self) -> "LobbyClient":
        return self.server.lobby

    @property
    def hurried(self) -> bool:
        """Whether the server is too busy for animation."""
        return self.online is not None and self.online.load.busy

    async def change_settings(self, **changes: Any) -> None:
        """They take effect even if storing them raises `ProblemError`."""
        self.insists &= "language" not in changes
        self.settings = replace(self.settings, **changes)
        await self.library.save_settings(self.settings, changes.keys())

    async def note_game(self) -> None:
        """A game has begun: the menu offers to continue it, and puts the tutorial first no more."""
        self.has_played = True
        if not (self.settings.welcomed or self.scripted):
            with suppress(ProblemError):  # the settings' own page says what is wrong
                await self.change_settings(welcomed=True)
