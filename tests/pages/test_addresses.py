"""Every page opens by its address, in every renderer."""

import asyncio
import re
from contextlib import asynccontextmanager
from datetime import date

from ddd_tui.bus.progress import Progress, PuzzleAnswer, PuzzleDay
from ddd_tui.bus.room_view import FinishedView, RoomOptions
from ddd_tui.pages.addresses import ROUTES
from ddd_tui.pages.page import Open, Restart
from ddd_tui.plain.dialogue import Dialogue
from ddd_tui.training.daily import keys_of
from ddd_tui.ui.screens.blocks import WIDGETS
from ddd_tui.web.html.screen import MACROS, Screen
from tests.support.coach import direct_coach
from tests.support.lobby import lobby_in, play_together, short_config, stage
from tests.support.moments import HARD_PLACEMENT
from tests.support.night import start_night
from tests.support.pages import WITH_WEB, Script, on_server
from tests.support.screens import shown
from tests.support.tables import running

ID = HARD_PLACEMENT
DAY = "2025-01-04"


@asynccontextmanager
async def member_with_a_past(tmp_path):
    """Gives Anna, who has played, and an address for each of the routes."""
    async with lobby_in(tmp_path) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        rooms = await lobby.table(anna, bob, rated=True)
        await play_together(rooms)
        game = (await stage(rooms[0], FinishedView)).result.record_id
        for room in rooms:
            await room.leave()
        puzzle = await direct_coach().puzzle(keys_of(date.fromisoformat(DAY))[0])
        answers = (PuzzleAnswer(str(puzzle.best[0]), True),)
        await anna.add_progress(Progress(days=(PuzzleDay(date.fromisoformat(DAY), answers),)))
        await start_night(lobby)
        table = await bob.open_table(short_config(players=3), RoomOptions())
        cleo = await lobby.member("cleo")
        await cleo.club.challenge("anna")
        offer = await bob.club.make_offer(short_config(), RoomOptions(days=3), "anna")
        addresses = [
            *("/slow", f"/slow/{offer.code}", "/news", "/challenge/bob", "/member/bob/games"),
            *("/", "/new", "/new/1", "/settings", "/rules", "/table", "/tutorial/5", "/past"),
            *(f"/{page}/{game}" for page in ("podium", "rolls", "game", "review", "record")),
            *("/progress", "/ladder", "/ladder/2", "/ladder/2/try", "/practice"),
            *("/practice/kinds", "/setup", f"/position/{ID}", f"/position/{ID}/rolls"),
            *(f"/puzzles/{DAY}{part}" for part in ("", "/next", "/1")),
            *("/lobby", "/host", "/chat", "/members", "/member/bob", "/challenge", "/leaders"),
            *("/results", "/nights", "/nights/latest", "/night", "/standings"),
            *(f"/join/{table.view.code}", f"/link/{await cleo.new_link_code()}"),
            f"/table/{table.view.code}",
        ]
        assert [
            route for route in ROUTES if not any(re.fullmatch(route, each) for each in addresses)
        ] == []
        async with on_server(lobby, anna, Open("/"), WITH_WEB) as you:
            you.user.coach = direct_coach()
            await you.until(lambda: you.navigator.news.challenger)

            async def visits():
                for address in addresses:
                    await you.navigator.go(Restart())
                    if address.startswith("/table/"):
                        await anna.join(table.view.code)
                    await you.navigator.go(Open(address))
                    await you.loaded()
                    yield address

            yield you, visits()


async def test_in_the_app(tmp_path):
    kinds = set()
    async with member_with_a_past(tmp_path) as (player, visits), shown(player) as you:
        async for address in visits:
            await you.obeyed()
            kinds |= {type(block).__name__ for block in player.view.blocks}
            assert you.app.screen.page is player.navigator.page, address
            assert len(" ".join(you.lines[1:-1]).split()) > 2, address
            assert you.app.crash is None
    # Those that no address above has at rest.
    assert set(WIDGETS) - kinds == {"Working", "SharedCode", "WayBack"}


async def test_in_lines(tmp_path):
    class Silent(Script):
        async def read(self):
            await asyncio.Future()

    async with member_with_a_past(tmp_path) as (player, visits):
        script, opened = Silent(()), {}
        async with running(Dialogue(player.navigator, script).run()):
            heard = 0
            async for address in visits:
                await asyncio.sleep(0.02)
                opened[address.split("/")[1]] = " ".join(script.heard[heard:])
                heard = len(script.heard)
    for page, words in {
        "new": "Played by",
        "rules": "The idea",
        "tutorial": "Play on lane 5",
        "rolls": "rolled the numbers 1 to 6",
        "record": "result:",
        "game": "The next turn",
        "ladder": "Type a number",
        "host": "Who can join",
        "member": "Challenge",
        "leaders": "Number 1",
        "night": "Type play",
        "table": "You have a seat",
    }.items():
        assert words in opened[page], page


async def test_as_html(tmp_path):
    async with member_with_a_past(tmp_path) as (player, visits):
        screen = Screen(player.navigator)
        async for address in visits:
            changes = screen.changes()
            assert "<h1" in changes["body"], address
            assert changes["trail"] == player.stack, address
            assert screen.changes() == {}, address
    assert MACROS.keys() >= WIDGETS.keys()
