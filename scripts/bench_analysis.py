"""How long a position takes to open, and what its reasons say:  python -m scripts.bench_analysis

Every decision of seeded games is opened on the analysis board, with the coach in its worker. Of the
moves that give away two points or more, it counts those whose reason tells more than the chances.
"""

import argparse
import asyncio
import os
import tempfile
from itertools import cycle, islice
from statistics import median
from time import perf_counter

from ai.accuracy import MISTAKE
from ai.findings import Reason
from ddd_tui.cli.home import Home
from ddd_tui.engine import Roll, Seating, write_position
from ddd_tui.pages.addresses import page_at
from ddd_tui.pages.user import User
from ddd_tui.text import Translator
from scripts.train.games import is_choice, level, play

_PLAYERS = ("random", "ladder2", "heuristic", "beginner", "ladder4")


async def measure(user: User, seating: Seating, games: int) -> str:
    bots, seconds, told = cycle(map(level, _PLAYERS)), [], []
    for game in range(games):
        for position, step, _ in play(seating, [*islice(bots, len(seating.sides))], f"why{game}"):
            if position.round > 2 and not isinstance(step, Roll) and is_choice(position):
                began = perf_counter()
                (await page_at(user, f"/position/{write_position(position)}")).view()
                seconds.append(perf_counter() - began)
                hint = await user.coach.hint(position)
                for (_, chance), why in zip(hint.choices, hint.reasons, strict=True):
                    if hint.choices[0].chance - chance >= MISTAKE:
                        told.append(why.reason is not Reason.LONG_RUN)
    times = f"{1000 * median(seconds):.0f} ms | {1000 * max(seconds):.0f} ms"
    return f"| {seating.players} | {times} | {sum(told) / len(told):.1%} of {len(told):,} |"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=20, help="duels; a fifth for other seatings")
    games, home = parser.parse_args().games, Home(Translator())
    try:
        await measure(home.user(), Seating.standard(3), 1)  # until the coach runs
        print("| Players | Median | Longest | Reasons |\n|---|---|---|---|")
        for players in (2, 3, 4, 6):
            count = games if players == 2 else games // 5
            print(await measure(home.user(), Seating.standard(players), count), flush=True)
    finally:
        await home.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["DDD_TUI_HOME"]:
        asyncio.run(main())
