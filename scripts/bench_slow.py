"""What slow games cost while nobody looks at them: `python -m scripts.bench_slow [--games N]`.

It runs a lobby on two made-up databases in turn. Both have the same members, and one has their
slow games too. The menu is that of a member who has twenty, from connecting until it is shown.
"""

import argparse
import asyncio
import sqlite3
import tempfile
import tracemalloc
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import perf_counter

from ddd_tui.bus.room_view import RoomKind, RoomOptions
from ddd_tui.bus.slow_view import MOST_SLOW_GAMES
from ddd_tui.engine import write_record
from ddd_tui.storage.server import game_steps, games
from scripts.bench_database import build
from tests.support.games import opening, random_game
from tests.support.lobby import lobby_in
from tests.support.pages import on_server

_RUNS = 15


def add_slow_games(path: Path, count: int, member_count: int) -> None:
    record = random_game(opening(length=12)).until(12)
    header, steps = write_record(replace(record, steps=())), "\n".join(map(str, record.steps))
    options = RoomOptions(kind=RoomKind.SLOW, days=3)
    with closing(sqlite3.connect(path)) as sql, sql:
        for number in range(count):
            seats = {(number + seat) % member_count + 1: seat for seat in (0, 1)}
            due = games.Due(record.position.mover, record.position.turns, 86_400 + number)
            game = games.StoredGame(
                f"s{number}", record, seats, f"{number:06}", options, True, due=due
            )
            text = games.GameText(header, steps, finished=False, decided=False)
            game_steps.store_slow(sql, game, text, (0, 1), None, 0)


async def visit(folder: Path) -> tuple[float, float, int, int]:
    began = perf_counter()
    async with lobby_in(folder) as lobby:
        started = perf_counter()
        async with on_server(lobby, await lobby.member("m1")) as player:
            assert player.view.blocks
            times = 1000 * (started - began), 1000 * (perf_counter() - started)
        return *times, tracemalloc.get_traced_memory()[0], len(asyncio.all_tasks())


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--games", type=int, default=10_000, choices=range(100, 100_001), metavar="N"
    )
    count = parser.parse_args().games
    member_count = 2 * count // MOST_SLOW_GAMES
    with tempfile.TemporaryDirectory() as temporary:
        folders = {each: Path(temporary, str(each)) for each in (0, count)}
        for slow, folder in folders.items():
            folder.mkdir()
            build(folder / "server.sqlite3", member_count, 0)
            add_slow_games(folder / "server.sqlite3", slow, member_count)
        runs = [[await visit(folder) for folder in folders.values()] for _ in range(_RUNS)]
        for index, (slow, folder) in enumerate(folders.items()):
            start, menu = (median(run[index][column] for run in runs) for column in (0, 1))
            tracemalloc.start()
            *_, held, tasks = await visit(folder)
            tracemalloc.stop()
            figures = f"start {start:.1f} ms, menu {menu:.1f} ms, {held // 1024} KiB, {tasks} tasks"
            print(f"{slow} slow games: {figures}")


if __name__ == "__main__":
    asyncio.run(main())
