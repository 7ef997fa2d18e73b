"""A club night's players, as clients of a lobby."""

import asyncio
from contextlib import aclosing

from ddd_tui.bus.admin_requests import StartNight
from ddd_tui.bus.club_requests import FetchStandings
from tests.support.lobby import first, play


async def start_night(lobby, *players, minutes=60, **options):
    await lobby.transport.request(StartNight(60 * minutes, **options))
    for player in players:
        await player.club.join_night()


async def standings(lobby):
    return await lobby.transport.request(FetchStandings())


async def seen(items, condition):
    """The first of a topic's items for which the condition holds."""
    async with asyncio.timeout(15), aclosing(items):
        async for item in items:
            if condition(item):
                return item
    raise AssertionError("the topic ended")


async def night_view(player):
    return await first(player.club.night_views())


async def seated(player):
    """Wait to be given a table, and go there."""
    return await player.join((await seen(player.club.night_views(), lambda view: view.table)).table)


async def play_for_the_night(player):
    """One game, up to when it is counted. Gives its last update."""
    room = await seated(player)
    update = await play(room)
    await room.leave()
    record_id = room.view.stage.result.record_id
    await seen(player.club.night_views(), lambda v: v.last_game and v.last_game[0] == record_id)
    return update
