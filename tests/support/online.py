"""The online app without a terminal or sockets.

`busy_lobby` and `shared_table` are for pictures: their codes, dice and clocks are the same every
time. Each yields a `Sitter`, whose `app` and `pilot` are Textual's:

    async with shared_table(size=(120, 40)) as you:
        you.app.export_screenshot()
"""

import itertools
import tempfile
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bus.rooms import Terms
from ddd_tui.config.settings import Speed
from ddd_tui.engine.seeds import Seed
from ddd_tui.table.study import StudyTables
from ddd_tui.ui.online.app import OnlineApp
from ddd_tui.ui.online.base import Address
from ddd_tui.ui.services import Services
from tests.support.hall import clubhouse, play_together, short_config
from tests.support.screens import PLAIN_TERMINAL, Sitter

_RATINGS = {"anna": (31, 4.1), "bence": (28, 4.6), "chloe": (33, 3.8), "hana": (24, 5.5)}


@asynccontextmanager
async def online(club, member, size=(80, 24), terminal=PLAIN_TERMINAL, **settings):
    """One member's app. Animation is off, and the tutorial is declined."""
    library = club.library(member)
    library.settings = replace(
        library.settings, **{"speed": Speed.OFF, "welcomed": True} | settings
    )
    services = Services(library, member, StudyTables(), WorkerCoach(club.workers))
    app = OnlineApp(services, terminal, member, Address("derby.example", 22))
    with patch("ddd_tui.ui.play.held.REPEAT", (0, 0)):
        async with app.run_test(size=size) as pilot:
            yield Sitter(pilot)


@asynccontextmanager
async def busy_lobby(size=(120, 40), **options):
    """Anna in the lobby, with open tables and games to watch. `options` are those of `online`."""
    async with _staged() as (club, people):
        anna, bence, chloe, hana = people
        club.table(bence, chloe, config=short_config(length=12), rated=True)
        club.guest("mo").join(bence.visit.room.value.code)
        code = hana.host(short_config(players=6, length=12), Terms()).room.value.code
        club.guest("ivan").join(code)
        club.member("dario").host(short_config(players=3, length=12), Terms(rated=True))
        await club.member("emese").open(short_config(length=12))
        club.member("farid")
        async with online(club, anna, size, **options) as you:
            await you.pilot.press("l")
            await you.until("hana, ~ivan")
            await you.pilot.pause()
            yield you


@asynccontextmanager
async def shared_table(size=(120, 40), **options):
    """Anna to place her roll in a rated game for three, with a watcher and some chat."""
    async with _staged() as (club, people):
        anna, bence, chloe, hana = people
        visits = club.table(
            anna, bence, chloe, config=short_config(players=3, length=12), rated=True
        )
        watcher = hana.join(visits[0].room.value.code)

        def annas_roll(view):
            position = view.position
            return position.round >= 4 and bool(position.roll) and view.asks(frozenset({0}))

        await play_together(visits, annas_roll)
        anna.rejoin()  # for a link that has not been read
        async with online(club, anna, size, **options) as you:
            await you.rest()
            visits[1].say("I needed that 5!")
            watcher.say("go, anna!")
            visits[2].say("beginner's luck")
            await you.until("beginner's luck")
            await you.pilot.pause()
            yield you


@asynccontextmanager
async def _staged():
    seeds = (Seed(f"derby-{number}") for number in itertools.count())
    with ExitStack() as stack:
        stack.enter_context(patch.object(Seed, "draw", lambda first_turn=1: next(seeds)))
        stack.enter_context(patch("ddd_tui.table.codes.secrets", Random(0)))
        for module in ("bus.rooms", "runtime.timers", "table.clock"):
            stack.enter_context(patch(f"ddd_tui.{module}.monotonic", lambda: 1000.0))
        async with clubhouse(Path(stack.enter_context(tempfile.TemporaryDirectory()))) as club:
            people = [club.member(name) for name in _RATINGS]
            for name, (mu, sigma) in _RATINGS.items():
                query = "UPDATE people SET mu = ?, sigma = ?, games = 40, wins = ? WHERE name = ?"
                club.database.rows(query, mu, sigma, mu - 8, name)
            yield club, people
