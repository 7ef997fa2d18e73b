"""How strong the levels are, and how honest the chances:  python -m scripts.bench_strength

It prints the tables of `docs/opponents.md`, with 95% intervals. The dice are seeded, so a run
repeats. It uses one core.
"""

import argparse
import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ai.levels import LEVELS
from ddd_tui.bots.outside import OutsideBot
from ddd_tui.engine import Seating
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.engine.seating import SHAPES
from scripts.train import calibration, measures
from scripts.train.games import DUEL, Bot, interval, level, play
from scripts.train.solve import solve

Games = Callable[[int], int]
"""The games to play in place of the usual number."""
Bots = dict[str, Bot]

FIELDS = [(Seating.standard(*shape), STANDARD_LENGTH, 1080) for shape in SHAPES if 2 < shape[0] < 6]
FIELDS += [(Seating.standard(6), STANDARD_LENGTH, 3240)]  # where the edge is thinnest
FIELDS += [(DUEL, length, 200) for length in (8, 18)]
"""Seatings and lengths that are not solved, each with its number of games."""


def given_away(games: Games, outsiders: Bots) -> None:
    """The judge is a fresh solution, which is not rounded as the expert's is."""
    exact = solve(STANDARD_LENGTH)
    _heading("Player", "Duels", "Given away a game")
    for name, bot in ({name: level(name) for name in LEVELS} | outsiders).items():
        losses = [measures.given_away(exact, bot, f"away{game}") for game in range(games(200))]
        _row(name, len(losses), "{:.6f} ± {:.6f}".format(*interval(losses)))


def against_random(games: Games, outsiders: Bots) -> None:
    _heading("Player", "Duels", "Wins against random")
    for name, bot in ({name: level(name) for name in LEVELS[1:]} | outsiders).items():
        wins = []
        for game in range(games(400 if name == "expectimax" else 2000)):
            *_, (_, _, end) = play(DUEL.rotated(game), [bot, level("random")], f"random{game}")
            wins.append(end.winner == 0)
        _row(name, len(wins), "{:.1%} ± {:.1%}".format(*interval(wins)))


def in_a_field(games: Games, outsiders: Bots) -> None:
    """One expert among bots of one other kind. Phantoms are `heuristic`."""
    others = {"heuristic": level("heuristic")} | outsiders
    _heading("Players", "Colours", "Length", "Games", "Equal", *(f"Among {n}s" for n in others))
    for seating, length, usual in FIELDS:
        players, shares = seating.players, []
        secrets = [f"field{dice}" for dice in range(games(usual) // players)]
        for other in others.values():
            bots = [level("expert"), *[other] * (players - 1)]
            bots += [level("heuristic")] * len(seating.phantoms)
            edge, spread = interval([measures.edge(seating, bots, s, length) for s in secrets])
            shares.append(f"{1 / players + edge:.2%} ± {spread:.2%}")
        board = players, len(seating.order), length
        _row(*board, len(secrets) * players, f"{1 / players:.2%}", *shares)


def honesty(games: Games, _: Bots) -> None:
    rounds = max(games(21_000) // calibration.GAMES_A_ROUND, 1)
    _heading("Said about", "Chances", "Their mean", "Won")
    for percent, count, said, won, spread in calibration.bands(rounds):
        _row(f"{percent}%", f"{count:,}", f"{said:.1%}", f"{won:.1%} ± {spread:.1%}")
    print(f"\n{rounds * calibration.GAMES_A_ROUND:,} games")


@contextmanager
def _outsiders(written: str | None) -> Iterator[Bots]:
    if written is None:
        yield {}
        return
    with asyncio.Runner() as runner:
        bot = runner.run(OutsideBot.start(written.removeprefix("exec:")))
        try:
            yield {"outside bot": lambda position: runner.run(bot.choose(position))}
        finally:
            runner.run(bot.close())


def _heading(*names: str) -> None:
    print()
    _row(*names)
    print("|---" * len(names) + "|")


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


TABLES = {
    "given-away": given_away,
    "random": against_random,
    "field": in_a_field,
    "calibration": honesty,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the strength of the levels.")
    parser.add_argument("--outside", metavar="exec:COMMAND", help="an outside bot to measure too")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of games")
    arguments = parser.parse_args()
    with _outsiders(arguments.outside) as outsiders:
        for name in arguments.only:
            TABLES[name](lambda usual: max(round(usual * arguments.scale), 25), outsiders)
    print(f"\n{time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
