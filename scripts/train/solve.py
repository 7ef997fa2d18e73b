"""Solve the duel, and write its table:  python -m scripts.train.solve

Every placement shortens a lane, so positions are solved in the order of the placements that they
have left. The only cycle is two passes in a row, which has a closed form.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ai import files
from ai.evaluation.duel import CERTAIN, DuelTable, early_key
from ai.evaluation.ranking import SIX, Integers
from ddd_tui.engine.position import STANDARD_LENGTH
from scripts.train.duels import DICE_A_PLAYER, Duels, Lanes

Chances = NDArray[np.float32]

_AT_ONCE = 8192  # few enough for the arrays to stay in the processor's cache
_NO_MATCH = -1.0


def solve(length: int) -> DuelTable:
    """The table for a length, which is not rounded until it is packed."""
    duels = Duels(length)
    left = np.concatenate(
        [_placements_left(duels, ranks) for ranks in _parts(np.arange(duels.size))]
    )
    later = np.zeros(duels.size, np.float32)
    for placements in range(SIX, SIX * duels.steps + 1):
        _solve_level(duels, np.flatnonzero(left == placements), later)
    keys, early = _solve_round_two(duels, np.flatnonzero(left == SIX * duels.steps), later)
    return DuelTable(duels, keys, early * CERTAIN, later * CERTAIN)


def _placements_left(duels: Duels, ranks: Integers) -> Integers:
    """Zero for a position that cannot come about."""
    lanes = duels.lanes(ranks)
    left: Integers = duels.to_go[lanes.kinds].sum(axis=0, dtype=np.int8) * duels.possible(lanes)
    return left


def _solve_level(duels: Duels, level: Integers, values: Chances) -> None:
    """Fill in the positions that have one number of placements left."""
    passes, flipped = [], []
    for ranks in _parts(level):
        lanes = duels.lanes(ranks)
        mine = DICE_A_PLAYER - duels.mine[lanes.kinds].sum(axis=0)
        theirs = DICE_A_PLAYER - duels.theirs[lanes.kinds].sum(axis=0)
        for own in range(3):
            in_pool = (mine >= own) & (theirs >= 2 - own)
            won = _won_by_placing(duels, lanes, own, values) * in_pool
            values[ranks] = np.maximum(values[ranks], won)
        passes.append(_pass_chance(lanes))
        flipped.append(duels.passed(lanes))
    # No pick changes the chance q of a pass. With w won by placing, and a prime for the rival,
    # v = w + q (1 - v') and v' = w' + q (1 - v).
    q = np.concatenate(passes)
    values[level] = (values[level] + q * (1 - q - values[np.concatenate(flipped)])) / (1 - q * q)


def _solve_round_two(duels: Duels, starts: Integers, later: Chances) -> tuple[Integers, Chances]:
    """The keys and values of the six turns in which the mover rolls two dice of their own."""
    turns = [starts]
    while len(turns) < SIX:
        lanes = duels.lanes(turns[-1])
        placed = (ranks.ravel() for _, ranks in duels.placed(lanes, own=2))
        turns.append(np.unique(np.concatenate([duels.passed(lanes), *placed])))
    keys, early, values = [], [], later
    for own_turns, ranks in enumerate(reversed(turns), start=1):
        lanes = duels.lanes(ranks)
        by_passing = _pass_chance(lanes) * (1 - values[duels.passed(lanes)])
        early.append(_won_by_placing(duels, lanes, 2, values) + by_passing)
        keys.append(early_key(duels, own_turns, ranks))
        values = np.zeros_like(later)
        values[ranks] = early[-1]
    return np.concatenate(keys), np.concatenate(early)


def _won_by_placing(duels: Duels, lanes: Lanes, own: int, values: Chances) -> Chances:
    """The chance to roll a match and go on to win, with so many of one's own dice in hand."""
    size = lanes.kinds.shape[1]
    best = np.full((SIX, size, SIX), _NO_MATCH, np.float32)  # by match, position and lead
    for numbers, (short, ranks) in zip(lanes.numbers, duels.placed(lanes, own), strict=True):
        here = numbers[short], short
        best[here] = np.maximum(best[here], 1 - values.take(ranks.T))
    finishes = np.zeros((SIX, size, 1), bool)
    lane, position = np.nonzero(duels.to_go[lanes.kinds] == 1)
    finishes[lanes.numbers[lane, position], position] = True
    # The die that does not match leads, and wins for its owner.
    first, second = (
        np.maximum(best, np.where(finishes, np.float32(leads), np.float32(_NO_MATCH)))
        for leads in (own > 0, own > 1)
    )
    rolls = np.maximum(np.maximum(first, second.swapaxes(0, 2)), 0)
    won: Chances = rolls.sum(axis=0).sum(axis=1) / SIX**2
    return won


def _pass_chance(lanes: Lanes) -> Chances:
    shown = lanes.numbers[-1] + 1  # `Duels.lanes` hands out the numbers in order
    chance: Chances = ((1 - shown / SIX) ** 2).astype(np.float32)
    return chance


def _parts(ranks: Integers) -> list[Integers]:
    return [ranks[start : start + _AT_ONCE] for start in range(0, len(ranks), _AT_ONCE)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve the duel at the standard length.")
    parser.add_argument("--out", type=Path, default=files.DUEL, help="where the table goes")
    path = parser.parse_args().out
    table = solve(STANDARD_LENGTH)
    files.write(path, table.pack())
    print(f"{len(table.later):,} ranks, and {len(table.early):,} positions of round 2")
    print(f"{path}: {path.stat().st_size:,} bytes, in {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
