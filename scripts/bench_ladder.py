"""Each computer player's accuracy in the standard duel:  python -m scripts.bench_ladder

It prints the table of `docs/opponents.md`. The dice are seeded, so a run repeats.
"""

import argparse

from ai.accuracy import Stakes
from ai.findings import stakes_of
from ai.ladder import ACCURACIES, RUNGS
from ai.levels import BOTS
from ai.review import counted_decisions
from scripts.train.games import DUEL, interval, level, record_of


def measure(name: str, rival: str, games: int) -> tuple[float, float, float]:
    """The accuracy, half the width of its 95% interval, and the mistakes a game."""
    stakes, mistakes = [], 0
    for game in range(games):
        record = record_of(DUEL.rotated(game), [level(name), level(rival)], f"ladder{game}")
        decisions = counted_decisions(record)
        stakes.append(stakes_of(decisions, 0))
        mistakes += sum(each.is_mistake for each in decisions if each.seat == 0)
    total = Stakes.total(stakes)
    # A ratio of sums varies as these residues do, divided by the mean at stake.
    ratio = total.given_away / total.at_stake
    _, spread = interval([each.given_away - ratio * each.at_stake for each in stakes])
    return total.accuracy or 0, 100 * spread * games / total.at_stake, mistakes / games


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the accuracy of computer players.")
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=RUNGS)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rival", choices=BOTS, help="left out, each plays against itself")
    arguments = parser.parse_args()
    print("| Opponent | Said | Measured | Mistakes a game |\n|---|---|---|---|")
    for name in arguments.bots:
        accuracy, spread, mistakes = measure(name, arguments.rival or name, arguments.games)
        said = ACCURACIES.get(name, "")
        print(f"| `{name}` | {said} | {accuracy:.1f} ± {spread:.1f} | {mistakes:.2f} |", flush=True)


if __name__ == "__main__":
    main()
