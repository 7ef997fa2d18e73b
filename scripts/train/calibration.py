"""What becomes of the networks' chances, in self-play in every seating."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ai.evaluation import network
from ai.evaluation.races import NOBODY, WIN
from ddd_tui.engine import Seating
from ddd_tui.engine.seating import SHAPES
from scripts.train.games import interval
from scripts.train.selfplay import play

LENGTHS = (6, 12, 12, 20)
AT_ONCE = 25
GAMES_A_ROUND = AT_ONCE * len(LENGTHS) * len(SHAPES)
_BANDS = 11


class Band(NamedTuple):
    """The players' chances at the start of a turn that round to `percent`, a multiple of 10."""

    percent: int
    chances: int
    said: float
    won: float
    spread: float


def bands(rounds: int) -> Iterator[Band]:
    dice = np.random.default_rng(0)
    tallies = [
        _tally(Seating.standard(*shape), length, dice)
        for _ in range(rounds)
        for shape in SHAPES
        for length in LENGTHS
    ]
    for band, (count, said, won) in enumerate(np.concatenate(tallies, axis=2)):
        if total := int(count.sum()):
            share = won.sum() / total
            # The chances of one game stand or fall together, so a game is one sample.
            spread = interval((won - share * count).tolist())[1] / count.mean()
            yield Band(band * 10, total, said.sum() / total, share, spread)


def _tally(seating: Seating, length: int, dice: np.random.Generator) -> np.ndarray:
    """By band and game: how many chances were given, their sum, and how many came true."""
    played = list(play(seating, length, AT_ONCE, network.evaluate, dice))
    won = np.zeros_like(played[0].reached[WIN])
    for turn in played:
        won[:, turn.games] = turn.reached[WIN]
    tally = np.zeros((3, _BANDS, AT_ONCE))
    for turn in played:
        is_open = turn.races.winner == NOBODY
        for seat in range(seating.players):
            said, games = turn.expected[WIN, seat, is_open], turn.games[is_open]
            band = np.rint(said * (_BANDS - 1)).astype(int)
            tally[:, band, games] += np.ones_like(said), said, won[seat, games]
    return tally.swapaxes(0, 1)
