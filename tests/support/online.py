"""The online app without a terminal or sockets.

`busy_lobby` and `shared_table` are for pictures: their codes, dice and clocks are the same every
time. Each yields an `AppUser`, whose `app` and `pilot` are Textual's:

    async with shared_table(size=(120, 40)) as you:
        you.app.export_screenshot()
"""

import itertools
import tempfile
from contextlib import ExitStack, asynccontextmanager
from datetime import date, datetime, time
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.engine.seeds import Seed
from ddd_tui.pages.page import Open
from tests.support.lobby import lobby_in, play_together, short_config
from tests.support.night import start_night
from tests.support.pages import SSH_ONLY, WITH_WEB, on_server
from tests.support.screens import PLAIN_TERMINAL, shown
from tests.support.slow import play_by_visits, slow_table, visit
from tests.support.staged_night import StagedNight

_RATINGS = {"anna": (31, 4.1), "bence": (28, 4.6), "chloe": (33, 3.8), "hana": (24, 5.5)}


@asynccontextmanager
async def online(
    lobby,
    client,
    size=(80, 24),
    terminal=PLAIN_TERMINAL,
    *,
    opening=None,
    address=SSH_ONLY,
    **settings,
):
    """One client's app, which begins as a server's does. No animation, and no tutorial."""
    async with (
        on_server(lobby, client, opening, address, **settings) as player,
        shown(player, size, terminal) as you,
    ):
        yield you


@asynccontextmanager
async def busy_lobby(size=(120, 40), **options):
    """Anna in the lobby, with open tables and games to watch. `options` are those of `online`."""
    async with _staged() as (lobby, people):
        anna, bence, chloe, hana = people
        lobby.path.with_name("motd").write_text(
            "Tuesday Dice Club\nClub night is on Friday at 19:30."
        )
        duel, _ = await lobby.table(bence, chloe, config=short_config(length=12), rated=True)
        await (await lobby.guest("mo")).join(duel.view.code)
        large = await hana.open_table(short_config(players=6, length=12), RoomOptions())
        await (await lobby.guest("ivan")).join(large.view.code)
        dario, emese, _ = await lobby.members("dario", "emese", "farid")
        await dario.open_table(short_config(players=3, length=12), RoomOptions(rated=True))
        await emese.open(short_config(length=12))
        await hana.club.say("Who is coming on Friday?")
        await bence.club.say("me, and I am bringing the pizza")
        await anna.club.read_news()
        async with online(lobby, anna, size, **options) as you:
            await you.press("l")
            await you.until("hana, ~ivan")
            await you.pilot.pause()
            yield you


@asynccontextmanager
async def shared_table(size=(120, 40), **options):
    """Anna to place her roll in a rated game for three, with a watcher and some chat."""
    async with _staged() as (lobby, people):
        anna, bence, chloe, hana = people
        config = short_config(players=3, length=12)
        rooms = await lobby.table(anna, bence, chloe, config=config, rated=True)
        watcher = await hana.join(rooms[0].view.code)

        def annas_roll(view):
            position = view.position
            return position.round >= 3 and bool(position.roll) and view.asks(frozenset({0}))

        await play_together(rooms, annas_roll)
        async with online(lobby, anna, size, **options) as you:
            await you.rest()
            await rooms[1].say("I needed that 5!")
            await watcher.say("go, anna!")
            await rooms[2].say("beginner's luck")
            await you.until("beginner's luck")
            await you.pilot.pause()
            yield you


@asynccontextmanager
async def at_breakfast(size=(80, 24), **options):
    """Anna arrives to news, with moves to make. The user's `code` is that of a challenge."""
    async with _staged() as (lobby, people):
        anna, bence, chloe, hana = people
        await slow_table(anna, hana, config=short_config(), rated=True)
        await play_by_visits(lobby, anna, hana)
        lobby.sql("DELETE FROM endings")
        lobby.sql("INSERT INTO endings (member, game) SELECT member, game FROM seats")
        for other in (bence, chloe, hana):
            code = await slow_table(anna, other, rated=other is bence)
            for each in (anna, other) * 4 + (anna,) * (other is hana):
                await visit(each, code)
        slow = RoomOptions(rated=True, days=1)
        offer = await chloe.club.make_offer(short_config(length=12), slow, "anna")
        await hana.club.make_offer(short_config(players=4, length=12), RoomOptions(days=7))
        await bence.club.say("Who is coming on Friday?")
        lobby.sql("UPDATE members SET news_read = 0")
        await start_night(lobby, delay=3 * 86_400, name="Friday derby")
        async with online(lobby, await lobby.member("anna"), size, **options) as you:
            you.code = offer.code
            assert you.at == "news"
            yield you


@asynccontextmanager
async def invited(size=(43, 36), **options):
    """A first-timer's browser, which has followed the link to Anna's table for six."""
    async with _staged() as (lobby, (anna, *_)):
        table = await anna.open_table(short_config(players=6, target=3), RoomOptions(rated=True))
        browser, arrival = (
            await lobby.browser("b"),
            Open(f"/join/{table.view.code}", action="arrive"),
        )
        async with online(
            lobby, browser, size, opening=arrival, address=WITH_WEB, **options
        ) as you:
            yield you


@asynccontextmanager
async def at_night(size=(100, 30), address="/night", **options):
    """Anna between two games of a night. The user's `night` is the `StagedNight`."""
    async with _staged() as (lobby, (anna, *_)):
        night = StagedNight(anna)
        async with online(
            lobby, anna, size, opening=Open(address), address=WITH_WEB, **options
        ) as you:
            you.night = night
            await you.until("Friday derby")
            yield you


on_the_wall = partial(at_night, address="/standings")


@asynccontextmanager
async def _staged():
    seeds = (Seed(f"derby-{number}") for number in itertools.count())
    with ExitStack() as stack:
        stack.enter_context(patch.object(Seed, "draw", lambda first_turn=1: next(seeds)))
        stack.enter_context(patch("ddd_tui.lobby.codes.secrets", Random(0)))
        for module in ("client.room", "runtime.timers"):
            stack.enter_context(patch(f"ddd_tui.{module}.monotonic", lambda: 1000.0))
        evening = SimpleNamespace(time=datetime.combine(date.today(), time(19, 30)).timestamp)
        for module in ("lobby.room_state", "storage.server.chat"):
            stack.enter_context(patch(f"ddd_tui.{module}.time", evening))
        async with lobby_in(Path(stack.enter_context(tempfile.TemporaryDirectory()))) as lobby:
            for name, (mu, sigma) in _RATINGS.items():
                await (await lobby.member(name)).disconnect()
                query = "UPDATE members SET mu = ?, sigma = ?, games = 40, wins = ? WHERE name = ?"
                lobby.sql(query, mu, sigma, mu - 8, name)
            yield lobby, await lobby.members(*_RATINGS)
