"""What the line mode works with on a server."""

from dataclasses import dataclass, replace
from typing import Any

from ai.coach import Coach
from ddd_tui.bus.interfaces import Study
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.client.room import RoomClient
from ddd_tui.config.address import ServerAddress
from ddd_tui.config.settings import Settings
from ddd_tui.plain.lines import Lines
from ddd_tui.runtime.idling import IdleExemption
from ddd_tui.text import LANGUAGES, Translator


@dataclass
class OnlineLines:
    """One player's lines of text, and their session with the lobby."""

    lines: Lines
    lobby: LobbyClient
    address: ServerAddress
    coach: Coach
    study: Study
    settings: Settings
    fallback: Translator
    """The terminal's language, for somebody who has chosen none."""
    unicode: bool
    exemption: IdleExemption
    room: RoomClient | None = None
    """Where the player is playing or waiting."""

    @property
    def say(self) -> Translator:
        chosen = self.settings.language
        return Translator(chosen) if chosen in LANGUAGES else self.fallback

    async def tell(self, *lines: str) -> None:
        for line in lines:
            await self.lines.write(line)

    async def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        await self.lobby.save_settings(self.settings, changes.keys())
