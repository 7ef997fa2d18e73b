"""What is stored for a member to look at: settings, past games, records and the leaderboard."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from sqlite3 import Connection

from ddd_tui.bus import requests
from ddd_tui.bus.lobby_view import LeaderboardPage
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved, SavedGames
from ddd_tui.config.settings import Settings
from ddd_tui.engine import write_record
from ddd_tui.engine.notation import quoted
from ddd_tui.lobby import codes
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.storage.server import games, members
from ddd_tui.storage.settings import changed_settings, read_settings

MOST_GAMES = 200
_PAUSE = 0.001  # between games, so that a long history starves neither screens nor the writer


@handler
async def save_settings(lobby: Lobby, request: requests.SaveSettings) -> None:
    member = lobby.sessions[request.session].member
    if not member.guest:
        await lobby.database.write(_change_settings, member.id, request)


@handler
async def latest_unfinished(lobby: Lobby, request: requests.LatestUnfinished) -> SavedGames:
    member = lobby.sessions[request.session].member.id
    await lobby.database.flushed()  # a game that was left at once may be on its way
    return await _saved(lobby, member, (await lobby.database.read(games.to_continue, member))[:1])


@handler
async def past_games(lobby: Lobby, request: requests.PastGames) -> SavedGames:
    member = lobby.sessions[request.session].member.id
    ids = await lobby.database.read(games.finished, member)
    return await _saved(lobby, member, ids[:MOST_GAMES])


@handler
async def fetch_record(lobby: Lobby, request: requests.FetchRecord) -> str:
    row = await lobby.database.read(games.load, codes.tidy(request.id).lower())
    record = row.parse().record if row else None
    if not (record and record.position.finished):  # an unfinished one would give its seed away
        raise ProblemError("session.no_record", id=quoted(request.id))
    return write_record(record)


@handler
async def leaderboard(lobby: Lobby, request: requests.Leaderboard) -> LeaderboardPage:
    member = lobby.sessions[request.session].member.id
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


async def _saved(lobby: Lobby, member: int, ids: list[str]) -> SavedGames:
    """The games as a player may have them: without their seeds, until they are over."""
    saves, problems = [], []
    for row in await lobby.database.read(games.load_all, ids) if ids else ():
        try:
            game = row.parse()
        except ProblemError as error:
            problems.append(error.problem)
            continue
        record = game.record if game.record.position.finished else replace(game.record, seed=None)
        when = datetime.fromtimestamp(row.changed)
        saves.append(Saved(game.id, record, when, game.members[member]))
        await asyncio.sleep(_PAUSE)
    return SavedGames(tuple(saves), tuple(problems))
