"""Leads a browser's tab to every kind of page and moment, and stops at each for a look."""

import asyncio
from datetime import date

from ddd_tui.bus.night_view import NightActivity, NightStage
from ddd_tui.bus.progress import Progress, PuzzleAnswer, PuzzleDay
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.config.settings import Speed
from ddd_tui.pages.page import Open, Restart
from tests.support import moments
from tests.support.lobby import eventually, play_together, short_config
from tests.support.night import start_night
from tests.support.pages import PageUser, saved
from tests.support.slow import play_by_visits, slow_table, visit
from tests.support.staged_night import StagedNight

WALKS = ("newcomer", "games", "crowded", "training", "analysis", "club", "slow", "night")
LONG_NAME = "Konstantinapoly"


class Tour:
    """It steers the tab's pages from the server's side. Each walk yields the names of its stops."""

    def __init__(self, site, tab, session):
        self.lobby, self.tab, self.you = site.host.lobby, tab, PageUser(session.navigator)
        self._session = session

    async def stops(self, *walks):
        await self.you.user.change_settings(speed=Speed.OFF)
        for walk in walks or WALKS:
            async for name in getattr(self, walk)():
                await self.you.loaded()
                await eventually(lambda: not self._session._stale.is_set())
                await self.tab.page.evaluate("new Promise((done) => setTimeout(done, 60))")
                yield name

    async def open(self, address, given=None):
        await self.you.navigator.go(Restart(Open(address, given)))
        return address.strip("/").replace("/", "_")

    async def sit(self, record):
        await self.open("/table", saved(record))
        await self.you.asked()

    async def newcomer(self):
        yield "menu"
        yield await self.open("/join/BCDFG")
        for address in ("/rules", "/settings", "/new", "/new/1", "/past"):
            yield await self.open(address)
        for step in (1, 5, 7):
            await self.open(f"/tutorial/{step}")
            await self.you.asked()
            yield f"tutorial_{step}"

    async def games(self):
        you = self.you
        await self.sit(moments.game_until(moments.picking))
        yield "picking"
        await self.sit(moments.game_until(moments.placing))
        yield "placing"
        await you.do("hint")
        yield "hint"
        await you.do("resign")
        yield "resign"
        await self.sit(moments.game_until(moments.placing))
        await you.play_out()
        yield "podium"
        for page in ("rolls", "review"):
            await you.do(page)
            yield page
            await you.back()
        await self.open("/game")
        await you.do("seek", "24")
        yield "replay"
        await you.do("answer")
        yield "second_look"
        yield await self.open("/record")
        await self.open("/past")
        yield "past_games"

    async def crowded(self):
        for players, colours in ((2, 6), (3, 6), (5, 6), (6, 6)):
            full_pool, many_placements = moments.crowded(players, colours, 24)
            await self.sit(full_pool)
            yield f"full_pool_{players}"
            if players == 2:
                await self.you.move()
                yield "real_dice"
            await self.sit(many_placements)
            yield f"many_placements_{players}"
        await self.sit(moments.game_until(moments.placing, players=4, length=8))
        yield "short_track"

    async def training(self):
        you = self.you
        for address in ("/ladder", "/ladder/2", "/progress"):
            yield await self.open(address)
        await self.open("/ladder/3/try")
        yield "puzzle"
        await you.move()
        yield "verdict"
        answers = tuple(PuzzleAnswer("RR", number != 3) for number in range(5))
        await you.user.library.add_progress(Progress(days=(PuzzleDay(date.today(), answers),)))
        yield await self.open("/puzzles")

    async def analysis(self):
        you = self.you
        await self.open(f"/position/{moments.HARD_PLACEMENT}")
        yield "analysis"
        await you.do("table")
        yield "table"
        await you.do("other", "1")
        yield "compared"
        await you.do("roll", "7")
        await you.do("step_back")
        yield "to_roll"
        await you.do("step_back")
        yield "analysis_pick"
        await you.do("edit")
        yield "setup"
        await you.do("3")
        await you.set("front:colour", "Red")
        await you.set("rear:colour", "Red")
        yield "setup_lane"
        await you.user.library.add_progress(moments.practised())
        yield await self.open("/practice/kinds")
        await self.open("/progress")
        yield "rating"

    async def club(self):
        you, lobby = self.you, self.lobby
        await self.open("/")
        await you.user.lobby.rename("anna")
        bence, other = await lobby.members("bence", LONG_NAME)
        await play_together(rooms := await lobby.table(bence, other, rated=True))
        await asyncio.gather(*(room.leave() for room in rooms))
        await bence.club.say("Anybody for a game of three? I have ten minutes.")
        table = await bence.open_table(short_config(players=3, length=12), RoomOptions())
        await you.until("bence waits")
        yield "noticeboard"
        for page in ("lobby", "host", "chat", "members", "member/bence", "leaders", "results"):
            yield await self.open(f"/{page}")
        await other.club.challenge("anna")
        await you.until(lambda: you.navigator.news.challenger)
        yield "challenged"
        await you.do("decline")
        await self.open("/settings")
        await you.do("add")
        yield "link_code"
        await you.back()
        await you.do("erase")
        yield "delete"
        await self.open("/table", await you.user.lobby.join(table.view.code))
        await table.say("Welcome! Shall we start?")
        await you.until("Shall we")
        yield "waiting_room"
        await table.ready()
        await you.until(lambda: you.board)
        yield "shared_table"
        await table.leave()

    async def slow(self):
        you, anna = self.you, self.you.user.lobby
        await anna.rename("anna")
        bence, other = await self.lobby.members("bence", LONG_NAME)
        await slow_table(anna, other, config=short_config(), rated=True)
        await play_by_visits(self.lobby, anna, other)
        for rival in (bence, other):
            await visit(rival, code := await slow_table(anna, rival))
        offer = await other.club.make_offer(short_config(3), RoomOptions(days=7), "anna")
        await bence.club.say("Who is coming on Friday?")
        await you.until("1 challenge")
        yield await self.open("/")
        pages = ("news", "slow", f"slow/{offer.code}", "challenge/bence", "leaders/recent")
        for page in (*pages, f"member/{LONG_NAME}", f"member/{LONG_NAME}/games"):
            yield await self.open(f"/{page}")
        await visit(anna, code)
        await self.open(f"/slow/{code}")
        await you.until("You need not wait")
        yield "slow_game"

    async def night(self):
        await self.you.user.lobby.rename("anna")
        await start_night(self.lobby)
        night = StagedNight(self.you.user.lobby)
        for address in ("/night", "/standings"):
            for stage, people in (
                (NightStage.PLANNED, 6),
                (NightStage.RUNNING, 30),
                (NightStage.OVER, 9),
            ):
                night.set(stage, NightActivity.WAITING, people)
                yield f"{await self.open(address)}_{stage}"
