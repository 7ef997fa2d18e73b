"""Somebody at a remote terminal, once they have a session with the lobby."""

from dataclasses import dataclass, field

from ai.coach import Coach
from ddd_tui.bus.problems import Problem
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.client.room import RoomClient
from ddd_tui.config.settings import Settings
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.terminal import TerminalSession
from ddd_tui.runtime.idling import IdleExemption
from ddd_tui.text import Translator
from ddd_tui.ui.services import Arrival, NightOpening, Training


@dataclass
class RemotePlayer:
    """All that the app or the line mode needs to run for them."""

    server: ServerContext
    terminal: TerminalSession
    lobby: LobbyClient
    coach: Coach
    settings: Settings
    say: Translator
    """Their language. Whatever changes it sets it here, for the words on leaving."""
    warnings: list[Problem]
    """What they have yet to be told."""
    opening: RoomClient | Arrival | Training | NightOpening | None = None
    """Where they begin: what they asked for, a room that awaits them, or else a question."""
    exemption: IdleExemption = field(default_factory=IdleExemption)
