"""Measure the lobby alone, driven over NATS by front ends that have no screens.

python -m scripts.bench_lobby [--players 2000] [--seconds 120] [--against people|bots]

Each player makes a move every three seconds on average, and begins another game when one ends. In
a duel of two people that is a move every second and a half. A move is timed from its request to
the first view that shows it. The lobby has one core; the broker and the players share the rest.
"""

import argparse
import asyncio
import gc
import os
import random
import tempfile
from collections.abc import Awaitable
from contextlib import aclosing
from pathlib import Path
from time import perf_counter, process_time

import psutil

from ddd_tui.bus.admin_requests import ListBans
from ddd_tui.bus.commands import Play
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.room_view import FinishedView, RoomOptions
from ddd_tui.client.lobby import LobbyClient
from ddd_tui.client.room import RoomClient
from ddd_tui.cluster.front_side import RemoteLobby
from ddd_tui.cluster.nats_broker import NatsBroker
from ddd_tui.cluster.protocol import Timing
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from scripts.bench_server import spread
from scripts.cluster_processes import ROOM_FOR_ALL, Cluster, Process, cluster_in

MOVE_SECONDS = 3.0
_FRONT_ENDS, _AT_ONCE = 4, 50
_MOST_MOVES_AHEAD = 40


class Trial:
    def __init__(self) -> None:
        self.waits: list[float] = []
        self.games = 0
        self.begun = asyncio.Event()
        self._tasks: list[asyncio.Future[None]] = []

    def start(self, job: Awaitable[None]) -> None:
        self._tasks.append(asyncio.ensure_future(job))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def play(self, room: RoomClient, pause: float, ahead: int, ready: asyncio.Event) -> None:
        """The first `ahead` moves come at once, so that not every game ends at the same time."""
        answered, sent = None, 0.0
        while not room.closed:
            update, seats = room.view.update, room.view.role.seats
            if sent and update and update.revision != answered:
                self.waits.append(perf_counter() - sent)
                sent = 0.0
            if isinstance(room.view.stage, FinishedView) and answered is not None:
                answered, self.games = None, self.games + (0 in seats)
                room.rematch(), room.ready()
            elif update and update.view.asks(seats) and update.revision != answered:
                if (ahead := ahead - 1) < 0:
                    ready.set()
                    await self.begun.wait()
                    await asyncio.sleep(random.uniform(0.5, 1.5) * pause)
                answered, sent = update.revision, perf_counter()
                move = random.choice(update.view.choices).move
                room.send(Play(update.view.position.mover, move, update.revision))
            await room.read()
        raise RuntimeError(room.view.stage)


async def _member(front: RemoteLobby, trial: Trial, number: int) -> LobbyClient:
    client = LobbyClient(front)
    await client.connect(Identity("192.0.2.1", f"SHA256:{number:043}", f"player{number}"))
    trial.start(client.until_ended())
    return client


async def _seat_two(fronts: list[RemoteLobby], trial: Trial, number: int, against: str) -> None:
    pair = [await _member(fronts[n % len(fronts)], trial, n) for n in (number, number + 1)]
    config, ahead = simple_config(Translator()), random.randrange(_MOST_MOVES_AHEAD)
    if against == "bots":
        rooms, readies = [await each.open(config) for each in pair], [asyncio.Event() for _ in pair]
    else:
        first = await pair[0].open_table(config, RoomOptions(rated=True))
        rooms, readies = [first, await pair[1].join(first.view.code)], [asyncio.Event()] * 2
        await first.ready()
    for room, ready in zip(rooms, readies, strict=True):
        trial.start(trial.play(room, MOVE_SECONDS / len(rooms) * len(set(readies)), ahead, ready))
    for ready in readies:
        await ready.wait()


async def _look_on(front: RemoteLobby, trial: Trial, number: int) -> None:
    """Every front end has somebody at the menu and somebody in the lobby."""

    async def read(views) -> None:
        async with aclosing(views):
            async for _ in views:
                pass

    client = await _member(front, trial, number)
    for views in (client.lobby_views(), client.club.views(), client.club.news()):
        trial.start(read(views))


async def _round_trips(front: RemoteLobby) -> list[float]:
    waits = []
    for _ in range(300):
        began = perf_counter()
        await front.request(ListBans())
        waits.append(perf_counter() - began)
    return waits


async def measure(cluster: Cluster, lobby: Process, args: argparse.Namespace) -> None:
    trial = Trial()
    brokers = [NatsBroker(cluster.url, cluster.credentials) for _ in range(_FRONT_ENDS)]
    fronts = [RemoteLobby(broker, Timing()) for broker in brokers]
    for each in (*brokers, *fronts):
        trial.start(each.run())
    print("floor, an empty request to the idle lobby:", spread((await _round_trips(fronts[0]))[9:]))
    for start in range(0, args.players, 2 * _AT_ONCE):
        numbers = range(start, min(start + 2 * _AT_ONCE, args.players), 2)
        await asyncio.gather(*(_seat_two(fronts, trial, n, args.against) for n in numbers))
    for number, front in enumerate(fronts, start=args.players + 1):
        await _look_on(front, trial, number)
    trial.begun.set()
    await asyncio.sleep(2 * MOVE_SECONDS)
    usage, trial.waits, trial.games = psutil.Process(lobby.popen.pid), [], 0
    cpu, own = sum(usage.cpu_times()[:2]), process_time()
    await asyncio.sleep(args.seconds)
    cpu, own, moves = sum(usage.cpu_times()[:2]) - cpu, process_time() - own, len(trial.waits)
    print(f"{args.players} players: {moves / args.seconds:.0f} moves a second, {trial.games} games")
    print("move to view:", spread(trial.waits))
    print(
        f"the lobby: {cpu / args.seconds:.0%} of a core, {1000 * cpu / moves:.2f} ms a move,",
        end=" ",
    )
    print(f"{usage.memory_info().rss / 2**20:.0f} MiB")
    print(
        f"the players: {own / args.seconds:.0%} of a core; crashes: {lobby.text.count(' crash ')}"
    )
    await trial.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=2000, choices=range(2, 10_001), metavar="N")
    parser.add_argument("--seconds", type=int, default=120, choices=range(5, 601), metavar="S")
    parser.add_argument("--against", choices=("people", "bots"), default="people")
    args = parser.parse_args()
    gc.disable()  # the players' own pauses would be taken for the lobby's
    cores = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder, cluster_in(Path(folder)) as cluster:
        os.sched_setaffinity(0, cores[-1:])  # a process inherits this
        lobby = cluster.lobby(*ROOM_FOR_ALL, "--turn-seconds", 600)
        os.sched_setaffinity(0, cores[:-1] or cores)
        cluster.broker()
        lobby.wait_for("started")
        asyncio.run(measure(cluster, lobby, args))


if __name__ == "__main__":
    main()
