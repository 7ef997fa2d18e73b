"""Fit the rule of thumb's weights to the solved duel:  python -m scripts.train.tune

It prints the values for `ai.rule_of_thumb.Weights`. What a player needs right is the
differences between the moves of one decision, so these count for more than the level they share.
"""

import numpy as np
from numpy.typing import NDArray

from ai import heuristic
from ai.findings import Choice
from ai.hints import hint
from ai.rule_of_thumb import Weights
from ddd_tui.engine import Position
from scripts.train.games import DUEL, is_choice, level, play

GAMES, ROUNDS = 80, 6
LEVEL_COUNTS = 0.3
_NUDGE, _DAMPING = 1e-3, 1e-2

_Decisions = list[tuple[Position, list[Choice]]]


def decisions(games: int) -> _Decisions:
    """The choices in perfect games, each with one move for every different chance."""
    found = []
    for game in range(games):
        for position, _, _ in play(DUEL, [level("expert")] * 2, f"tune{game}"):
            if is_choice(position):
                different = {choice.chance: choice for choice in hint(position).choices}
                found.append((position, list(different.values())))
    return found


def misses(weights: Weights, sample: _Decisions) -> NDArray[np.float64]:
    found: list[float] = []
    for position, choices in sample:
        score = heuristic.scorer(position, weights)
        off = [score(move) - chance for move, chance in choices if 0 < chance < 1]
        shared = sum(off) / max(len(off), 1)
        found += [miss - (1 - LEVEL_COUNTS) * shared for miss in off]
    return np.array(found)


def fit(sample: _Decisions, rounds: int) -> Weights:
    """Least squares, by damped Gauss-Newton steps from a start that knows nothing."""
    weights = np.full(len(Weights._fields), 0.3)
    nudges = np.eye(len(weights)) * _NUDGE
    for _ in range(rounds):
        here, *near = (misses(Weights(*w.tolist()), sample) for w in (weights, *weights + nudges))
        slopes = (np.array(near) - here) / _NUDGE
        curvature = slopes @ slopes.T + _DAMPING * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slopes @ here)
    return Weights(*weights.round(2).tolist())


if __name__ == "__main__":
    print(fit(decisions(GAMES), ROUNDS))
