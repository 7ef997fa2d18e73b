"""What the lobby does with each request and topic. A new feature is a new module in this list."""

from ddd_tui.lobby.handlers import admin, entering, history, in_room, library, sessions
from ddd_tui.lobby.handlers.registry import HANDLERS

__all__ = ["HANDLERS", "admin", "entering", "history", "in_room", "library", "sessions"]
