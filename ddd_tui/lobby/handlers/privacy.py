"""What a front end needs to know to let somebody into a private server."""

import hashlib

from ddd_tui.bus import member_requests as requests
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.storage.server import enrolment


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
    return await lobby.database.read(enrolment.standing, request.identity)
