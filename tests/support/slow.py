"""Slow games, played visit by visit."""

from ddd_tui.bus.room_view import RoomOptions
from tests.support.lobby import eventually, play, short_config

DAY = 86_400


async def slow_table(opener, *others, config=None, days=3, **options):
    """Gives the code of a game that has begun, with bots in any other seats."""
    config = config or short_config(length=12)
    code = (await opener.club.make_offer(config, RoomOptions(days=days, **options))).code
    for other in others:
        await other.club.take_offer(code)
    if len(others) + 1 < config.seating.players:
        await opener.club.take_offer(code)
    return code


async def games_of(client):
    return (await client.club.slow_games()).games


async def movers(*clients):
    """Whoever has a move comes first."""
    waiting = [not (await each.club.slow_games()).due for each in clients]
    return [clients[index] for index in sorted(range(len(clients)), key=waiting.__getitem__)]


async def visit(client, code):
    """Play until it is another person's turn, and leave. Gives the game's view."""
    room = await client.join(code)
    others = frozenset(range(6)) - room.view.role.seats

    def waits_for_another(view):
        return view.asks(others) and room.view.seconds_left

    update = await play(room, waits_for_another)
    await room.leave()
    return update.view


async def at_rest(lobby):
    await eventually(
        lambda: not (lobby.rooms_open or lobby.sql("SELECT 1 FROM slow_games WHERE mover IS NULL"))
    )


async def play_by_visits(lobby, *clients, until=lambda view: False):
    """Until nobody has a move in any game. Gives the last view that somebody saw."""
    view = None
    while not (view and until(view)):
        await at_rest(lobby)
        mover = (await movers(*clients))[0]
        if not (due := (await mover.club.slow_games()).due):
            break
        view = await visit(mover, due[0].code)
    return view
