"""A direct loop over the engine, for measurements that need many games."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ai import levels
from ddd_tui.engine import Move, Phase, Player, Position, Record, Seating, Step, apply, legal_moves
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.engine.record import OUTSIDE_BOT
from ddd_tui.engine.seeds import Seed

Bot = Callable[[Position], Move]

DUEL = Seating.standard(2)


def level(name: str) -> Bot:
    return partial(levels.choose, name)


def play(
    seating: Seating, bots: Sequence[Bot], secret: str, length: int = STANDARD_LENGTH
) -> Iterator[tuple[Position, Step, Position]]:
    """Each step between its two positions, until there is a winner. `bots` includes phantoms."""
    seed, position = Seed(secret), Position.opening(seating, length)
    while position.winner is None and not position.finished:
        step: Step
        if position.phase is Phase.ROLL:
            step = seed.roll(position)
        elif is_choice(position):
            step = bots[position.mover or 0](position)
        else:
            step = legal_moves(position)[0]
        before, position = position, apply(position, step)
        yield before, step, position


def record_of(seating: Seating, bots: Sequence[Bot], secret: str) -> Record:
    """A game on the standard track, until there is a winner."""
    steps = tuple(step for _, step, _ in play(seating, bots, secret))
    return Record(seating, (Player(OUTSIDE_BOT),) * len(bots), steps=steps)


def is_choice(position: Position) -> bool:
    return position.round > 1 and len(legal_moves(position)) > 1


def interval(samples: Sequence[float]) -> tuple[float, float]:
    """The mean, and half the width of its 95% interval."""
    spread = statistics.NormalDist().inv_cdf(0.975) * statistics.stdev(samples)
    return statistics.fmean(samples), spread / math.sqrt(len(samples))
