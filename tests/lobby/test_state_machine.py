"""People join, leave, drop and play in any order, while the lobby restarts under them."""

import asyncio
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import RoomOptions, WaitingView
from tests.support.lobby import eventually, lobby_in, short_config
from tests.support.tables import answer

# Anna has two connections, and the one with a mark is a guest.
CONNECTIONS = ("anna", "anna again", "bob", "cleo", "~dora")
WHO = st.sampled_from(CONNECTIONS)
NO_PATIENCE = dict.fromkeys(("grace_seconds", "abandon_seconds", "invitation_seconds"), 0.001)


class LobbyMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.folder = asyncio.Runner(), tempfile.TemporaryDirectory()
        self.running, self.codes = AsyncExitStack(), ["NOSUCH"]
        self.run(self.start())

    def run(self, work):
        async def then_settle():
            with suppress(ProblemError):  # being refused is part of it
                await work
            await self.settle()

        self.runner.run(then_settle())

    async def start(self, **limits):
        await self.running.aclose()
        self.lobby = await self.running.enter_async_context(
            lobby_in(Path(self.folder.name), **limits)
        )
        self.clients, self.rooms, self.readers = {}, {}, []

    async def settle(self):
        """Until the tables have done what they do by themselves, and everybody has read it."""
        before = None
        while before != (before := [room.view for room in self.rooms.values()]):
            for _ in range(3):
                await self.lobby.flushed()

    async def enter(self, who, how):
        if who not in self.clients:
            connect = self.lobby.guest if who.startswith("~") else self.lobby.member
            self.clients[who] = await connect(who.split()[0])
        if room := await how(self.clients[who]):
            self.rooms[who] = room
            self.codes.append(room.view.code)
            self.readers.append(asyncio.create_task(_read_all(room)))

    async def in_room(self, who, act):
        if who in self.rooms:
            await act(self.rooms[who])

    @initialize(target_wins=st.sampled_from([1, 2]))
    def begin_with_a_rated_game(self, target_wins):
        """Random steps alone would seldom get so far."""
        self.open_table("anna", 2, True, target_wins)
        self.join("bob", 0)
        self.get_ready("anna")

    @rule(who=WHO, players=st.integers(2, 3), rated=st.booleans(), wins=st.sampled_from([1, 2]))
    def open_table(self, who, players, rated, wins):
        config = replace(short_config(players=players), target=wins)
        self.run(self.enter(who, lambda me: me.open_table(config, RoomOptions(rated=rated))))

    @rule(who=WHO, age=st.integers(0, 3))
    def join(self, who, age):
        self.run(self.enter(who, lambda me: me.join(self.codes[::-1][age % len(self.codes)])))

    @rule(who=WHO)
    def find_opponent(self, who):
        self.run(self.enter(who, lambda me: me.find_opponent()))

    @rule(who=WHO)
    def play_alone(self, who):
        self.run(self.enter(who, lambda me: me.open(short_config())))

    @rule(who=WHO)
    def come_back(self, who):
        async def way_back(me):
            saved = (await me.unfinished()).latest
            return await me.rejoin() or (saved and await me.resume(saved))

        self.run(self.enter(who, way_back))

    @rule(who=WHO)
    def get_ready(self, who):
        self.run(self.in_room(who, lambda room: asyncio.gather(room.rematch(), room.ready())))

    @rule(moves=st.sampled_from([1, 5, 60]))
    def play(self, moves):
        async def everybody_moves():
            for _ in range(moves):
                views = [(room, room.view) for room in self.rooms.values() if room.view.update]
                asked = [(r, v.update) for r, v in views if v.update.view.asks(v.role.seats)]
                if not asked:
                    return
                await asyncio.gather(*(room.send(answer(update)) for room, update in asked))
                await self.settle()

        self.run(everybody_moves())

    @rule(who=WHO)
    def leave(self, who):
        self.run(self.in_room(who, lambda room: room.leave()))

    @rule(who=WHO)
    def drop(self, who):
        if who in self.clients:
            self.run(self.clients.pop(who).disconnect())

    @rule()
    def restart(self):
        self.run(self.start())

    @invariant()
    def no_seat_is_held_twice(self):
        held = Counter()
        for view in (room.view for room in self.rooms.values() if not room.closed):
            if isinstance(view.stage, WaitingView):
                names = [seat.name for seat in view.stage.seats if seat.name]
                assert len(names) == len(set(names))
                held.update(
                    [(view.code, "waiting", view.stage.own_seat)]
                    * (view.stage.own_seat is not None)
                )
            else:
                held.update((view.update.view.seal, seat) for seat in view.role.seats)
        assert set(held.values()) <= {1}

    @invariant()
    def no_game_has_two_rooms(self):
        views = (room.view for room in self.rooms.values() if room.view.update)
        places = {(view.update.view.seal, view.code) for view in views}
        assert len(places) == len(dict(places))

    @invariant()
    def each_rated_game_counts_once(self):
        played = """SELECT count(*) FROM seats JOIN games ON games.id = game
            WHERE member = members.id AND finished AND rated"""
        assert self.lobby.sql(f"SELECT name FROM members WHERE games != ({played})") == []

    def teardown(self):
        try:
            self.runner.run(self.no_room_is_left_behind())
            self.each_rated_game_counts_once()
        finally:
            self.runner.run(self.running.aclose())
            self.runner.close()
            self.folder.cleanup()

    async def no_room_is_left_behind(self):
        """With everybody gone, each room must be about to expire, also after a restart."""
        for client in self.clients.values():
            await client.disconnect()
        assert self.lobby.all_rooms_expire
        await self.start(**NO_PATIENCE)
        await eventually(lambda: not self.lobby.rooms_open)
        await self.lobby.flushed()
        assert self.lobby.sql("SELECT code FROM rooms") == []


async def _read_all(room):
    async for _ in room:
        pass


TestLobby = LobbyMachine.TestCase
TestLobby.settings = settings(
    max_examples=25,
    stateful_step_count=30,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],  # shrinking would restart a lobby thousands of times
    suppress_health_check=list(HealthCheck),
)
