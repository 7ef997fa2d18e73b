"""How long people wait at a club night:  python -m scripts.bench_night

The lobby's own pairing runs once a simulated second. Each game is a real one between computer
players, and takes as long as people would: a random time for each decision, and a moment for each
turn to be shown. A wait runs from first place to the next seating, so it includes the rest.
"""

import argparse
import statistics
from dataclasses import dataclass
from math import log
from random import Random

from ddd_tui.engine import Roll, Seating, Take
from ddd_tui.engine.seating import SHAPES
from ddd_tui.lobby.night import pairing
from scripts.train.games import is_choice, level, play

_SHOWN_SECONDS = 1.0
_ARRIVING_SECONDS = 120


@dataclass
class Person:
    number: int
    pace: float
    """The median time for a decision."""
    free_since: float
    points: int = 0
    last_game: str | None = None
    first_moves: float = 0
    winnings: int = 0
    """Of the game under way."""


@dataclass
class Figures:
    waits: list[float]
    lengths: list[float]
    repeats: int = 0
    gaps: int = 0


def evening(people: int, seats: int, minutes: int, pace: float, lots: Random) -> Figures:
    everyone = [
        Person(n, pace * lots.lognormvariate(0, 0.3), lots.uniform(0, _ARRIVING_SECONDS))
        for n in range(people)
    ]
    figures = Figures([], [])
    for now in range(60 * minutes):
        free = [_as_free(person, now) for person in everyone if person.free_since <= now]
        playing = any(each.last_game and each.free_since > now for each in everyone)
        for table in pairing.seat(free, seats, playing):
            seated = [everyone[each.member] for each in pairing.in_order(table, lots)]
            figures.waits += [each.waited for each in table]
            figures.repeats += len({each.last_game or each.member for each in table}) == 1
            figures.gaps += max(each.points for each in table) - min(each.points for each in table)
            figures.lengths.append(_play(seated, now, lots))
    return figures


def _as_free(person: Person, now: int) -> pairing.FreePlayer:
    person.points, person.winnings = person.points + person.winnings, 0
    waited = now - person.free_since
    rested = person.last_game is None or waited >= pairing.REST_SECONDS
    return pairing.FreePlayer(
        person.number, person.points, waited, rested, person.last_game, person.first_moves
    )


def _play(seated: list[Person], now: int, lots: Random) -> float:
    count, secret, seconds, winner = len(seated), f"{lots.getrandbits(64):x}", 0.0, None
    seating = Seating.standard(count, min(colours for n, colours in SHAPES if n == count))
    for position, step, after in play(seating, [level("ladder2")] * 6, secret):
        seat = position.seating.owner(position.colour)
        if seat is not None and not isinstance(step, Roll) and is_choice(position):
            seconds += min(lots.lognormvariate(log(seated[seat].pace), 0.6), 20)
        seconds += _SHOWN_SECONDS * (not isinstance(step, Roll | Take))
        winner = after.winner
    for seat, person in enumerate(seated):
        person.free_since, person.last_game = now + seconds, secret
        person.winnings = count * (seat == winner)
        person.first_moves += (seat == 0) - 1 / count
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate club nights, and measure the waits.")
    parser.add_argument("--people", type=int, default=30)
    parser.add_argument("--seats", type=int, default=2, choices=range(2, 7))
    parser.add_argument("--minutes", type=int, default=90)
    parser.add_argument("--nights", type=int, default=3)
    parser.add_argument("--paces", type=float, nargs="+", default=(1.5, 2.5, 4))
    args = parser.parse_args()
    print("| A decision | A game | Median wait | 9 in 10 | Under 20 s | Same table twice | Gap |")
    print("|---" * 7 + "|")
    for pace in args.paces:
        shape = args.people, args.seats, args.minutes, pace
        nights = [evening(*shape, Random(number)) for number in range(args.nights)]
        waits = [wait for night in nights for wait in night.waits]
        lengths = [length for night in nights for length in night.lengths]
        cells = (
            f"{pace:g} s",
            f"{statistics.fmean(lengths):.0f} s",
            f"{statistics.median(waits):.0f} s",
            f"{statistics.quantiles(waits, n=10)[-1]:.0f} s",
            f"{sum(wait < 20 for wait in waits) / len(waits):.1%}",
            f"{sum(night.repeats for night in nights) / len(lengths):.1%}",
            f"{sum(night.gaps for night in nights) / len(lengths):.1f} points",
        )
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
