"""Make the positions for practice:  python -m scripts.train.rate_positions

A position is rated by the strongest computer player that can get it wrong, and within that band by
its margin: the less the right answer leads by, the harder it is to see. Each band keeps so many of
each kind of mistake, from seeded duels.
"""

import argparse
from collections import Counter
from math import log
from random import Random

from ai import expectimax, files, ladder, odds
from ai.accuracy import MISTAKE, ROUNDING, counts, mistake_kind
from ai.findings import Choice
from ai.hints import rated
from ddd_tui.engine import (
    Move,
    Position,
    Seating,
    apply,
    legal_moves,
    possible_rolls,
    write_position,
)

_LOWEST, _BAND = 400, 300
_LEAST_MARGIN, _PLAIN_MARGIN = 0.01, 0.16
_LAST_HORSE = 5
_OF_A_KIND = 250


def tempted(position: Position, right: set[Move]) -> tuple[int, Move | None]:
    """The band, and the wrong move of the player that gives it: a horse, or above them a search."""
    moves = legal_moves(position)
    for band in range(_LAST_HORSE, 0, -1):
        if wrong := [
            m for m in ladder.shortlist(f"ladder{band}", position, moves) if m not in right
        ]:
            if band == _LAST_HORSE and (found := expectimax.choose(position, moves)) not in right:
                return band + 1, found
            return band, wrong[0]
    return 0, None


def row(position: Position, choices: tuple[Choice, ...]) -> tuple[int, str, str] | None:
    right = {move for move, chance in choices if chance > choices[0].chance - ROUNDING}
    wrong = choices[len(right) :]
    if not wrong or (margin := choices[0].chance - wrong[0].chance) < _LEAST_MARGIN:
        return None
    band, move = tempted(position, right)
    if margin < MISTAKE and band < _LAST_HORSE:  # only the strongest are asked about so little
        return None
    plainness = min(log(margin / _LEAST_MARGIN) / log(_PLAIN_MARGIN / _LEAST_MARGIN), 1)
    kind = mistake_kind(position, move or wrong[0].move, choices[0].move)
    return round(_LOWEST + _BAND * (band + 0.99 * (1 - plainness))), kind, write_position(position)


def decisions(lots: Random):
    """Of one duel, played well enough to look like a game."""
    position = Position.opening(Seating.standard(2).rotated(lots.randrange(2)))
    while not position.places:
        moves = legal_moves(position)
        if len(moves) > 1 and position.round > 1:
            near = any(position.to_go(lane) <= 3 for lane in position.lanes)
            if counts(position) and near and position.mover == 0:
                yield position
            rung = "ladder1" if odds.finishing_numbers(position) else "ladder4"
            moves = ladder.shortlist(rung, position, moves)
        position = apply(position, lots.choice(possible_rolls(position) or moves))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=6000)
    lots, kept, rows = Random("practice"), Counter(), set()
    for _ in range(parser.parse_args().games):
        for found in filter(None, (row(each, rated(each)) for each in decisions(lots))):
            group = ((found[0] - _LOWEST) // _BAND, found[1])
            if kept[group] < _OF_A_KIND:
                kept[group] += 1
                rows.add(found)
    files.write(files.POSITIONS, "".join(f"{r} {k} {i}\n" for r, k, i in sorted(rows)).encode())
    for (band, kind), count in sorted(kept.items()):
        print(_LOWEST + _BAND * band, kind, count)


if __name__ == "__main__":
    main()
