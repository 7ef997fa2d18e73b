"""A member's stored games: listing, fetching and deleting them."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from ddd_tui.bus import requests
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.saves import GameList, PastGame, Saved, SavedGames
from ddd_tui.engine import write_record
from ddd_tui.engine.extras import began
from ddd_tui.engine.forfeits import Forfeit, forfeits
from ddd_tui.engine.notation import quoted
from ddd_tui.lobby import codes
from ddd_tui.lobby.handlers.registry import handler
from ddd_tui.lobby.lobby import Lobby
from ddd_tui.storage.server import games, progress
from ddd_tui.storage.server.games import GameRow

PAGE = 50
_PAUSE = 0.001  # between games, so that a long history starves neither screens nor the writer


@handler
async def latest_unfinished(lobby: Lobby, request: requests.LatestUnfinished) -> SavedGames:
    member = await lobby.member_asking(request)
    await lobby.database.flushed()  # a game that was left at once may be on its way
    ids = await lobby.database.read(games.to_continue, member)
    rows = await lobby.database.read(games.load_all, ids[:1]) if ids else ()
    try:
        return SavedGames(tuple(_saved(row, member) for row in rows))
    except ProblemError as error:
        return SavedGames(problems=(error.problem,))


@handler
async def past_games(lobby: Lobby, request: requests.PastGames) -> GameList:
    member = await lobby.member_asking(request)
    ids = await lobby.database.read(games.history, member)
    start = max(request.start, 0)
    end = start + min(request.most or PAGE, PAGE)
    listed, problems = [], []
    for row in await lobby.database.read(games.load_all, ids[start:end]):
        try:
            listed.append(PastGame.of(_saved(row, member), live=row.live))
        except ProblemError as error:
            problems.append(error.problem)
        await asyncio.sleep(_PAUSE)
    return GameList(tuple(listed), tuple(problems), end if end < len(ids) else None)


@handler
async def fetch_game(lobby: Lobby, request: requests.FetchGame) -> Saved:
    member = await lobby.member_asking(request)
    return _saved(await lobby.database.read(games.load_own, request.key, member), member)


@handler
async def delete_game(lobby: Lobby, request: requests.DeleteGame) -> None:
    member = lobby.sessions[request.session].member.id
    row = await lobby.database.read_in_turn(games.load_own, request.key, member)
    at_a_table = any(room.state.game_id == request.key for room in lobby.rooms.seating(member))
    if row.live or at_a_table:
        raise ProblemError("past.in_use")
    await lobby.database.write(progress.drop_game, request.key, member)


@handler
async def fetch_record(lobby: Lobby, request: requests.FetchRecord) -> str:
    row = await lobby.database.read(games.load, codes.tidy(request.id).lower())
    record = row.parse().record if row else None
    if not (record and record.position.finished):  # an unfinished one would give its seed away
        raise ProblemError("session.no_record", id=quoted(request.id))
    return write_record(record)


async def forfeits_while_away(lobby: Lobby, member: int) -> list[Problem]:
    """What to tell a member who connects: the latest game that they lost by being away."""
    ids = await lobby.database.read(games.forfeited_since_seen, member)
    for row in await lobby.database.read(games.load_all, ids[:1]) if ids else ():
        with suppress(ProblemError):
            game = _saved(row, member)
            if game.seat in forfeits(game.record, Forfeit.ABSENT):
                key = "night.forfeited_away" if row.row["night"] else "table.forfeited"
                return [Problem(key, {"when": f"{game.when:%Y-%m-%d %H:%M}"})]
    return []


def _saved(row: GameRow, member: int) -> Saved:
    """The game as a player may have it: without its seed, until it is over."""
    game = row.parse()
    record = game.record if game.record.position.finished else replace(game.record, seed=None)
    when = began(record) or datetime.fromtimestamp(row.changed)
    return Saved(game.id, record, when, game.members[member])
