"""How long the levels and the coach take, in CPU time:  python -m scripts.bench_bots"""

import statistics
import time
from collections.abc import Callable
from functools import partial

from ai import levels
from ai.review import join, review
from ddd_tui.engine import Phase, Player, Position, Record, Seating, apply
from ddd_tui.engine.position import LENGTHS, STANDARD_LENGTH
from ddd_tui.engine.seating import SHAPES
from ddd_tui.engine.seeds import Seed
from scripts.train.games import is_choice

SEATINGS = [Seating.standard(*shape) for shape in SHAPES]
GAMES = 2


def whole_game(seating: Seating, length: int, secret: str) -> Record:
    seed, position, steps = Seed(secret), Position.opening(seating, length), []
    while not position.finished:
        rolls = position.phase is Phase.ROLL
        steps.append(seed.roll(position) if rolls else levels.choose("heuristic", position))
        position = apply(position, steps[-1])
    return Record(seating, (Player("heuristic"),) * len(seating.sides), length, tuple(steps))


def milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def review_whole(record: Record) -> None:
    join(record, [review(record)])


def main() -> None:
    print(f"Checking the expert's data: {milliseconds(levels.data_problem):.0f} ms\n")
    records = [
        whole_game(seating, STANDARD_LENGTH, f"speed{game}")
        for seating in SEATINGS
        for game in range(GAMES)
    ]
    asked = [at for record in records for at, _ in record.history() if is_choice(at)]
    thinkers: dict[str, Callable[[Position], object]]
    thinkers = {level: partial(levels.choose, level) for level in levels.LEVELS}
    print(f"| {len(asked):,} decisions | Median ms | Mean ms | Longest ms |\n|---|---|---|---|")
    for name, think in thinkers.items():
        times = [milliseconds(partial(think, position)) for position in asked]
        figures = statistics.median(times), statistics.fmean(times), max(times)
        print("| {} | {:.2f} | {:.2f} | {:.1f} |".format(name, *figures), flush=True)

    print()
    for length in (STANDARD_LENGTH, max(LENGTHS)):
        games = [whole_game(seating, length, "review") for seating in SEATINGS]
        longest = max(milliseconds(partial(review_whole, record)) for record in games)
        print(f"The slowest review at length {length}: {longest:.0f} ms")


if __name__ == "__main__":
    main()
