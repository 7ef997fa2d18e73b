"""Deletes old games, codes and automatic copies, and the people who left nothing behind."""

import asyncio
import time
from collections.abc import Iterator

from ddd_tui.bus.problems import ProblemError
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.kinds import DAY
from ddd_tui.lobby.room_directory import RoomDirectory
from ddd_tui.runtime.log import log
from ddd_tui.storage.server import copies, games, link_codes, members, retired_names

_HOUR = 3600
_PAGE = 200  # rows at a time, since other reads and writes wait for each


async def expire_hourly(context: LobbyContext, rooms: RoomDirectory) -> None:
    while True:
        await asyncio.sleep(_HOUR)
        await expire(context, rooms)
        await context.database.purge(however_large=not rooms.under_way())


async def expire(context: LobbyContext, rooms: RoomDirectory) -> None:
    """Whatever is in use is spared. A failure waits for next time."""
    database, before = context.database, time.time() - context.limits.keep_days * DAY
    try:
        await asyncio.to_thread(copies.drop_automatic, database.path, copies.KEPT_DAYS)
    except OSError as error:
        log("expiry-failed", reason=error)
    try:
        await database.write(games.close_stale_matches, before)
        await database.write(link_codes.drop_expired)
        await database.write(retired_names.drop_expired)
        count = 0
        for page in await database.read(games.pages_to_expire, _PAGE):
            in_use = {room.state.game_id for room in rooms}
            if idle := set(await database.read(games.stale, before, page)) - in_use:
                count += await database.write(games.drop_stale, idle, before)
        if count:
            log("games-expired", count=count)
        for page in _pages(await database.read(members.last_row)):
            stale = await database.read(members.stale, before, page)
            here = {session.member.id for session in context.sessions}
            if gone := set(stale).difference(here, *(room.state.expected for room in rooms)):
                await database.write(members.drop_stale, gone, before)
    except ProblemError as error:
        log("expiry-failed", **error.problem.facts)


def _pages(last_row: int) -> Iterator[range]:
    return (range(start, start + _PAGE) for start in range(1, last_row + 1, _PAGE))
