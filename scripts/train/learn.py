"""Learn the evaluation by self-play, and write the networks:  python -m scripts.train.learn

This is TD(λ), as in TD-Gammon, without the noise of the dice: a position's lesson is the mean over
all rolls of its turn, corrected by how far the network misjudged the positions that followed.
"""

import argparse
import math
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from ai import files
from ai.evaluation.features import SIDES, features, lineup
from ai.evaluation.network import WIDTHS, Network, pack
from ai.evaluation.races import NOBODY, WIN, Outlooks
from ddd_tui.engine import Seating
from ddd_tui.engine.position import LENGTHS, STANDARD_LENGTH
from scripts.train.selfplay import Played, play
from scripts.train.student import Lessons, Student, blank

SEATINGS = {2: [(2, 6)], 3: [(3, 6)], 6: [(4, 5), (4, 6), (4, 6), (5, 5), (5, 6), (6, 6)]}
"""The players and colours that each network is trained on."""
TURNS = {2: 800_000, 3: 1_200_000, 6: 3_000_000}

GAMES_AT_ONCE = 24
SAMPLES = 20
"""The batches of games on which the size of each feature is measured."""
WHIMS = 0.08
"""The share of random decisions, so that the network also knows what follows a mistake."""
LAMBDA = 0.7
MEMORY, BATCH, REPEATS = 200_000, 512, 24
"""The lessons that are kept, that make one step, and how often each is drawn on average."""
FIRST_RATE, LAST_RATE = 4e-3, 1e-5


def train(sides: int, turns: int, seed: int) -> Network:
    dice = np.random.default_rng([seed, sides])
    network = blank(WIDTHS[sides], dice)
    first = [_experience(network, sides, dice) for _ in range(SAMPLES)]
    student = Student(WIDTHS[sides], np.concatenate([each.features for each in first]), dice)
    memory = Lessons._make(np.zeros((MEMORY, *part.shape[1:]), part.dtype) for part in first[0])
    seen = 0
    while seen < turns:
        lessons = _experience(student.network(), sides, dice)
        count = len(lessons.features)
        rows = np.arange(seen, seen + count) % MEMORY
        memory.features[rows], memory.chances[rows], memory.asked[rows] = lessons
        seen += count
        progress = min(seen / turns, 1)
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 + math.cos(math.pi * progress)) / 2
        # Early lessons come from a network that knew little, so they are forgotten sooner.
        oldest = max(seen - MEMORY, seen // 2)
        for _ in range(math.ceil(count * REPEATS / BATCH)):
            drawn = dice.integers(oldest, seen, BATCH) % MEMORY
            student.learn(Lessons._make(kept[drawn] for kept in memory), rate)
    return student.network()


def _experience(network: Network, sides: int, dice: np.random.Generator) -> Lessons:
    """The lessons of a few games in one seating and length."""
    seating, length = _any_seating(sides, dice), _any_length(dice)
    played = list(play(seating, length, GAMES_AT_ONCE, network.evaluate, dice, WHIMS))
    later = np.zeros_like(played[0].expected)
    lessons = []
    for turn in reversed(played):
        goes_on = later[:, :, turn.games].any(axis=1)
        surprise = (later[:, :, turn.games] - turn.reached) * (turn.carries & goes_on)[:, None]
        later[:, :, turn.games] = chances = turn.expected + LAMBDA * surprise
        lessons.append(_lessons(turn, chances))
    return Lessons(*map(np.concatenate, zip(*lessons, strict=True)))


def _lessons(turn: Played, chances: Outlooks) -> Lessons:
    races, order = turn.races, lineup(turn.races)
    padded = np.zeros((races.size, 2, SIDES[len(order)]), np.float32)
    padded[:, :, : len(order)] = chances[:, order].transpose(2, 0, 1)
    asked = np.zeros(padded.shape, bool)
    asked[:, :, : len(order)] = True
    asked[races.winner != NOBODY, WIN] = False
    return Lessons(features(races).T, padded, asked)


def _any_seating(sides: int, dice: np.random.Generator) -> Seating:
    seating = Seating.standard(*SEATINGS[sides][dice.integers(len(SEATINGS[sides]))])
    if seating.phantoms and dice.random() < 0.15:  # in a record, phantoms may stand anywhere
        order = tuple(seating.order[n] for n in dice.permutation(len(seating.order)))
        return replace(seating, order=order)
    return seating


def _any_length(dice: np.random.Generator) -> int:
    """Each length gets about as many turns, and the standard one half of them all."""
    odds = np.array([(10 if length == STANDARD_LENGTH else 1) / length for length in LENGTHS])
    return int(dice.choice(LENGTHS, p=odds / odds.sum()))


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the networks by self-play.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of turns")
    parser.add_argument("--out", type=Path, default=files.NETWORKS, help="where the networks go")
    arguments = parser.parse_args()
    networks = []
    for sides, turns in TURNS.items():
        networks.append(train(sides, int(turns * arguments.scale), arguments.seed))
        print(f"{sides} sides: done after {time.process_time():.0f} s of CPU", flush=True)
    files.write(arguments.out, pack(networks))


if __name__ == "__main__":
    main()
