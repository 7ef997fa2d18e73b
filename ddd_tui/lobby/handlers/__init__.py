"""What the lobby does with each request and topic. A new feature is a new module in this list."""

from ddd_tui.lobby.handlers import (  # noqa: F401 - importing a module registers its handlers
    admin,
    admin_members,
    club,
    entering,
    history,
    in_room,
    membership,
    night,
    privacy,
    progress,
    resuming,
    sessions,
    slow,
)
from ddd_tui.lobby.handlers.registry import HANDLERS

__all__ = ["HANDLERS"]
