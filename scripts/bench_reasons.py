"""How many mistakes the coach can explain in odds:  python -m scripts.bench_reasons

It prints the table of `docs/coach.md`. Every legal move that gives away two points or more is
tried, once for each different chance, in seeded games between opponents of every strength.
"""

import argparse
from collections import Counter
from itertools import cycle, islice
from time import process_time

from ai.accuracy import MISTAKE
from ai.findings import Reason
from ai.hints import rated
from ai.reasons import explain
from ddd_tui.engine import Roll, Seating, Take
from scripts.train.games import is_choice, level, play

_PLAYERS = ("random", "ladder2", "heuristic", "beginner", "ladder4")


def measure(seating: Seating, games: int) -> tuple[dict[str, Counter[Reason]], float]:
    """The reasons for picks and for placements, and the longest that one took."""
    reasons, longest = {"picks": Counter[Reason](), "placements": Counter[Reason]()}, 0.0
    bots = cycle(map(level, _PLAYERS))
    for game in range(games):
        for position, step, _ in play(seating, [*islice(bots, len(seating.sides))], f"why{game}"):
            if isinstance(step, Roll) or not is_choice(position):
                continue
            best, *others = rated(position)
            mistakes = {
                each.chance: each for each in others if best.chance - each.chance >= MISTAKE
            }
            for mistake in mistakes.values():
                began = process_time()
                reason = explain(position, best, mistake).reason
                longest = max(longest, process_time() - began)
                reasons["picks" if isinstance(step, Take) else "placements"][reason] += 1
    return reasons, longest


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how often the coach can say why.")
    parser.add_argument("--games", type=int, default=100, help="duels; a fifth for other seatings")
    parser.add_argument("--kinds", action="store_true", help="also count each kind of reason")
    arguments = parser.parse_args()
    print("| Players | Picks | Placements | Longest |\n|---|---|---|---|")
    for players in (2, 3, 4, 6):
        games = arguments.games if players == 2 else arguments.games // 5
        reasons, longest = measure(Seating.standard(players), games)
        shares = (
            f"{1 - each[Reason.LONG_RUN] / each.total():.1%} of {each.total():,}"
            for each in reasons.values()
        )
        print(f"| {players} | {' | '.join(shares)} | {1000 * longest:.0f} ms |", flush=True)
        for each in reasons.values() if arguments.kinds else ():
            print(", ".join(f"{reason} {count}" for reason, count in each.most_common()))


if __name__ == "__main__":
    main()
