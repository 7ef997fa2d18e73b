"""How long a large database holds up a server: `python -m scripts.bench_database`.

It makes up a database, runs a lobby on it with games going on, and does each slow thing in turn.
A stall is how late the event loop wakes a sleeper: every screen would freeze for so long.
"""

import argparse
import asyncio
import random
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from ddd_tui.bus.room_view import FinishedView, RoomOptions
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.engine import write_record
from ddd_tui.runtime.garbage import collect_garbage
from ddd_tui.runtime.tasks import first_of
from ddd_tui.storage.server import devices, games, members
from ddd_tui.storage.server.database import Database
from tests.support.games import opening, random_game
from tests.support.lobby import LobbyHarness, key_of, lobby_in, short_config
from tests.support.tables import answer

PLAYERS = 50
MOVE_SECONDS = 0.5  # as many moves as 300 people make
PHASE_SECONDS = 6
_TICK = 0.001
_DAY = 86_400


def build(path: Path, member_count: int, game_count: int) -> None:
    """Member 1 has played a hundredth of the games. One game in twenty is unfinished."""
    rng = random.Random(1)
    records = [random_game(opening(length=12, seed=f"s{n}"), n) for n in range(20)]
    Database(path).close()
    with closing(sqlite3.connect(path)) as sql, sql:
        for number in range(member_count):
            name = f"m{number}"
            member = members.add(sql, name, name, guest=False)
            devices.attach(sql, key_of(name), member.id, name, sponsor=None)
            members.set_rating(sql, member.id, members.Rating(rng.gauss(25, 5), 4, 20, 10))
        for number in range(game_count):
            record, finished = records[number % len(records)], bool(number % 20)
            steps = "\n".join(map(str, record.steps if finished else record.steps[:30]))
            text = games.GameText(
                write_record(replace(record, steps=())), steps, finished, finished
            )
            first = 1 if number % 100 == 1 else rng.randrange(2, member_count)
            seats = {first: 0, rng.randrange(2, member_count): 1} if finished else {first: 0}
            game = games.StoredGame(f"g{number}", record, seats, "", RoomOptions(), len(seats) > 1)
            games.save(sql, game, text, None)


class Meter:
    def __init__(self) -> None:
        self.stalls: list[float] = []
        self.moves: list[float] = []

    async def watch_loop(self) -> None:
        while True:
            began = perf_counter()
            await asyncio.sleep(_TICK)
            self.stalls.append(perf_counter() - began - _TICK)

    async def play(self, client: LobbyClient) -> None:
        await asyncio.sleep(random.uniform(0, MOVE_SECONDS))
        room = await client.open(short_config(length=12))
        async for view in room:
            if isinstance(view.stage, FinishedView):
                await room.rematch()
            elif room.new_update and room.new_update.view.asks(view.role.seats):
                await asyncio.sleep(MOVE_SECONDS)
                began = perf_counter()
                await room.send(answer(room.new_update))
                self.moves.append(perf_counter() - began)

    async def phase(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        self.stalls, self.moves, took = [], [], []
        end = perf_counter() + PHASE_SECONDS
        while (began := perf_counter()) < end:
            await work()
            took.append(perf_counter() - began)
            await asyncio.sleep(0.2)
        figures = (1000 * max(each) for each in (took, self.stalls, self.moves))
        print(f"{name:24}", *(f"{figure:11.1f}" for figure in figures), f"{len(self.moves):7}")


async def measure(lobby: LobbyHarness, built: float) -> None:
    meter, veteran = Meter(), await lobby.member("m0")
    players = await lobby.members(*(f"m{number}" for number in range(1, PLAYERS + 1)))
    tasks = [asyncio.create_task(each) for each in (meter.watch_loop(), *map(meter.play, players))]
    await asyncio.sleep(2 * MOVE_SECONDS)
    print(f"{'longest, in ms':24} {'request':>11} {'stall':>11} {'move':>11} {'moves':>7}")
    await meter.phase("play, with checkpoints", lambda: asyncio.sleep(0))
    await meter.phase("leaderboard", veteran.leaderboard)
    await meter.phase("past games", veteran.games)
    days = (time.time() - built) / _DAY
    await meter.phase("expiry", lambda: lobby.expire(keep_days=days))
    for task in tasks:
        task.cancel()


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--members", type=int, default=20_000)
    parser.add_argument("--games", type=int, default=200_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "server.sqlite3")
        build(path, args.members, args.games)
        built = time.time()
        print(f"{args.members} members, {args.games} games")
        async with lobby_in(Path(folder)) as lobby:
            await first_of(measure(lobby, built), collect_garbage())
            ((left,),) = lobby.sql("SELECT count(*) FROM games WHERE changed < ?", built)
            print(f"{args.games - left} games expired")


if __name__ == "__main__":
    asyncio.run(main())
