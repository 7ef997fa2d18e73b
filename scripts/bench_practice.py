"""Each computer player practises:  python -m scripts.bench_practice

It prints the rating that each ends with, as the mean of its last half of the answers.
"""

import argparse
from statistics import fmean

from ai.accuracy import ABOUT_EQUAL
from ai.hints import rated
from ai.ladder import RUNGS
from ai.levels import choose
from ai.rated_positions import draw
from ddd_tui.bus.progress import Progress
from ddd_tui.training.rating import EASIER_BY, after_answer, rating_of


def ratings(level: str, answers: int):
    rating = rating_of(Progress())
    for answered in range(answers):
        position, hardness, _ = draw(f"{level} {answered}", rating - EASIER_BY)
        chances = dict(rated(position))
        right = max(chances.values()) - chances[choose(level, position)] < ABOUT_EQUAL
        yield (rating := after_answer(rating, answered, hardness, right=right))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--answers", type=int, default=600)
    answers = parser.parse_args().answers
    for level in (*RUNGS, "heuristic", "expectimax"):
        print(f"{level}: {fmean([*ratings(level, answers)][answers // 2 :]):.0f}", flush=True)


if __name__ == "__main__":
    main()
