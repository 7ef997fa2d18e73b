"""Measure `ddd-tui serve` with real clients on loopback.

python -m scripts.bench_server play [--players 50] [--seconds 120] [--size 80x24] [--checkout DIR]
python -m scripts.bench_server churn [--connections 2000]
python -m scripts.bench_server echo [--players 50]      a bare echo server, as the floor

With `--over web`, the players of `play` and `churn` come as browsers do, and not over SSH.
With `--over nats`, they come over SSH to a front end, whose lobby and broker share their core.
"""

import argparse
import asyncio
import gc
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from scripts.bench_server_hosts import Host, started
from scripts.bench_server_player import (
    NO_FRAME_SECONDS,
    Player,
    SshPlayer,
    TerminalPagePlayer,
    WebPlayer,
)

MENU, ECHO = b"Quick game", b"ready"
_ECHO_SECONDS, _IDLE_SECONDS, _SETTLING_SECONDS = 15, 5, 6
_AT_ONCE = 4
_RESIDENTS = 50


def spread(seconds: list[float]) -> str:
    cuts = quantiles(seconds, n=100, method="inclusive")
    figures = {"median": median(seconds), "p99": cuts[98], "max": max(seconds)}
    shown = ", ".join(f"{name} {value * 1000:.1f} ms" for name, value in figures.items())
    return f"{shown} ({len(seconds)} times)"


async def connected(host: Host, size: tuple[int, int], first_words: bytes) -> Player:
    in_browser = TerminalPagePlayer if host.has_terminal_page else WebPlayer
    player = in_browser() if host.url else SshPlayer()
    await player.connect(host, size, first_words)
    return player


async def in_a_game(host: Host, size: tuple[int, int]) -> Player:
    player = await connected(host, size, MENU)
    await player.start_game()
    return player


async def pass_through(host: Host, size: tuple[int, int]) -> float:
    """Connect, start a game and hang up. Gives the time to the first frame."""
    player = await in_a_game(host, size)
    await player.hang_up()
    return player.connect_seconds


async def echo(args: argparse.Namespace) -> None:
    count, size = args.players, args.size
    with started("echo") as host:
        before = host.mib()
        players = [await connected(host, size, ECHO) for _ in range(count)]
        await asyncio.gather(*(player.play(_ECHO_SECONDS) for player in players))
        print("echo: key to echo:", spread([wait for p in players for wait in p.waits]))
        print("echo: connect:", spread([player.connect_seconds for player in players]))
        print(f"echo: {(host.mib() - before) / count:.2f} MiB a connection")
        await asyncio.gather(*(player.hang_up() for player in players))


async def play(args: argparse.Namespace) -> None:
    with started(args.over, args.checkout) as host:
        before = host.mib()
        print(
            "connect to first frame, alone:",
            spread([await pass_through(host, args.size) for _ in range(20)]),
        )
        players: list[Player] = []
        while (missing := args.players - len(players)) > 0:
            arriving = (in_a_game(host, args.size) for _ in range(min(missing, _AT_ONCE)))
            players += await asyncio.gather(*arriving)
        await asyncio.gather(*(player.play_ahead() for player in players))
        await asyncio.sleep(_SETTLING_SECONDS)
        began, cpu, connects = perf_counter(), host.cpu_seconds(), []
        turns_before, _ = host.stored()
        playing = asyncio.gather(*(player.play(args.seconds) for player in players))
        while not playing.done():  # meanwhile others come and go
            host.free_workers()
            connects.append(await pass_through(host, args.size))
            await asyncio.wait([playing], timeout=2)
        await playing
        used, (turns, finished) = host.cpu_seconds() - cpu, host.stored()
        share, turns = used / (perf_counter() - began), turns - turns_before
        print(f"{len(players)} players: {turns} turns stored, {finished} games finished")
        print(f"CPU a turn: {1000 * used / turns:.2f} ms")
        _report_keys(players)
        print("connect to first frame, under load:", spread(connects))
        print(f"{share:.0%} of a core, {(host.mib() - before) / len(players):.2f} MiB a connection")
        await asyncio.sleep(_SETTLING_SECONDS)
        cpu = host.cpu_seconds()
        await asyncio.sleep(_IDLE_SECONDS)
        print(f"idle: {host.cpu_seconds() - cpu:.2f} s of CPU in {_IDLE_SECONDS} s")
        if not args.checkout and args.over != "nats":
            print(host.after_collection())
        await asyncio.gather(*(player.hang_up() for player in players))
        print("crashes:", host.crashes())


def _report_keys(players: list[Player]) -> None:
    waits = [wait for player in players for wait in player.waits]
    animated = sum(player.amid_animation for player in players)
    print("key to frame:", spread(waits))
    print(f"keys without a frame: {waits.count(NO_FRAME_SECONDS)}; amid animation: {animated}")


async def churn(args: argparse.Namespace) -> None:
    """Some players stay throughout, since an empty server has an easy time cleaning up."""
    with started(args.over, args.checkout) as host:
        residents = [await in_a_game(host, args.size) for _ in range(_RESIDENTS)]
        batches = args.connections // _AT_ONCE
        for batch in range(1, batches + 1):
            await asyncio.gather(*(pass_through(host, args.size) for _ in range(_AT_ONCE)))
            if batch % max(batches // 8, 1) == 0:
                print(f"after {batch * _AT_ONCE}: {host.mib():.0f} MiB")
        await asyncio.sleep(_SETTLING_SECONDS)
        print(f"with {_RESIDENTS} connected, {host.after_collection()}")
        await asyncio.gather(*(player.hang_up() for player in residents))
        await asyncio.sleep(_SETTLING_SECONDS)
        print(f"once all have gone, {host.after_collection()}; crashes: {host.crashes()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    trials = {"play": play, "churn": churn, "echo": echo}
    parser.add_argument("trial", choices=trials)
    parser.add_argument("--over", choices=("ssh", "web", "nats"), default="ssh")
    parser.add_argument("--players", type=int, default=50, choices=range(2, 2001), metavar="N")
    parser.add_argument("--seconds", type=int, default=120, choices=range(6, 601), metavar="S")
    parser.add_argument(
        "--connections", type=int, default=2000, choices=range(4, 20_001), metavar="N"
    )
    parser.add_argument(
        "--size", type=lambda text: tuple(map(int, text.split("x"))), default=(80, 24)
    )
    parser.add_argument("--checkout", type=Path, help="measure the server of another copy")
    args = parser.parse_args()
    gc.disable()  # the clients' own pauses would be taken for the server's
    asyncio.run(trials[args.trial](args))


if __name__ == "__main__":
    main()
