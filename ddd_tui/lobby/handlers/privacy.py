"""What a front end needs to know to let somebody into a private server."""

import hashlib
from sqlite3 import Connection

from ddd_tui.bus import member_requests as requests
from ddd_tui.bus.identity import Identity
from ddd_tui.lobby import enrolment, names
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.storage.server import devices, link_codes, members


@handler
async def fetch_keys(lobby: Lobby, request: requests.FetchKeys) -> requests.KeysView | None:
    keys = lobby.keys
    text = keys.text()
    if request.make_private and not keys.private:
        keys.make_private()
        text = keys.text()
    version = hashlib.sha256(
        f"{keys.private} {keys.path} {text}".encode(errors="replace")
    ).hexdigest()
    if version == request.known:
        return None
    return requests.KeysView(str(keys.path), keys.private, text, version)


@handler
async def get_standing(lobby: Lobby, request: requests.GetStanding) -> requests.Standing:
    return await lobby.database.read(_standing, request.identity)


def _standing(sql: Connection, identity: Identity) -> requests.Standing:
    """A key under the login of a member who expects no device is taken for a spare one of theirs.

    An SSH client offers its keys in turn, so letting that in would keep them from their own.
    """
    device = devices.find(sql, identity.device or "")
    expected = {code.member for code in link_codes.still_open(sql)}
    may_link = bool(expected)
    if may_link and identity.login:
        owner = members.with_likeness(sql, names.likeness(identity.login))
        users = devices.members_labelled(sql, enrolment.label_of(identity))
        users |= {owner.id} if owner else set()
        may_link = not users or bool(users & expected) or bool(device and {device.member} == users)
    return requests.Standing(device.sponsor if device else None, may_link)
