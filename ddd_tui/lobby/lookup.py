"""Finds a member: by a name that somebody has typed, or as the sender of a request."""

from sqlite3 import Connection
from typing import Any

from ddd_tui.bus.identity import is_browser
from ddd_tui.bus.lobby_view import GUEST_MARK
from ddd_tui.bus.transport import ReadingRequest
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.names import likeness
from ddd_tui.storage.server import members
from ddd_tui.storage.server.members import Member

NOBODY = 0
"""Stands for the member of a browser that has none. No row has this id."""


async def member_asking(lobby: Lobby, request: ReadingRequest[Any]) -> int:
    if not is_browser(request.session):
        return lobby.sessions[request.session].member.id
    member = await lobby.database.read(members.with_device, request.session)
    return member.id if member else NOBODY


async def member_named(lobby: Lobby, name: str) -> Member | None:
    return await lobby.database.read(_named, name)


def _named(sql: Connection, name: str) -> Member | None:
    """A guest may be named without their mark."""
    exact = members.with_likeness(sql, likeness(name))
    return exact or members.with_likeness(sql, likeness(GUEST_MARK + name))
