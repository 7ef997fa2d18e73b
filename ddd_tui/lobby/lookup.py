"""Finds a member by a name that somebody has typed."""

from sqlite3 import Connection

from ddd_tui.bus.lobby_view import GUEST_MARK
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.names import likeness
from ddd_tui.storage.server import members
from ddd_tui.storage.server.members import Member


async def member_named(lobby: Lobby, name: str) -> Member | None:
    """Stored, or else connected in a browser that has not played."""
    here = (each for each in lobby.sessions.unstored() if likeness(each.name) == likeness(name))
    return await lobby.database.read(_named, name) or next(here, None)


def _named(sql: Connection, name: str) -> Member | None:
    """A guest may be named without their mark."""
    exact = members.with_likeness(sql, likeness(name))
    return exact or members.with_likeness(sql, likeness(GUEST_MARK + name))
