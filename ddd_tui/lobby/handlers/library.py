"""What is stored for a member to look at: settings and the leaderboard."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from ddd_tui.bus import requests
from ddd_tui.bus.lobby_view import LeaderboardPage
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.settings import Settings
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.lobby.lookup import member_asking
from ddd_tui.storage.server import members
from ddd_tui.storage.settings import changed_settings, read_settings


@handler
async def save_settings(lobby: Lobby, request: requests.SaveSettings) -> None:
    member = lobby.sessions[request.session].member
    if not member.guest:
        await lobby.database.write(_change_settings, member.id, request)


@handler
async def leaderboard(lobby: Lobby, request: requests.Leaderboard) -> LeaderboardPage:
    member = await member_asking(lobby, request)
    return await lobby.database.read(members.leaderboard, request.skip, member)


def stored_settings(sql: Connection, member: int) -> Settings:
    with _naming_settings():
        return read_settings(members.settings(sql, member))


def _change_settings(sql: Connection, member: int, request: requests.SaveSettings) -> None:
    with _naming_settings():
        text = changed_settings(members.settings(sql, member), request.settings, request.changed)
    members.set_settings(sql, member, text)


@contextmanager
def _naming_settings() -> Iterator[None]:
    try:
        yield
    except ProblemError as error:
        raise ProblemError("store.bad_settings", cause=error.problem) from None
