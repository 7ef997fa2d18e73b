"""One player's wins, counted from their past games."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ai.levels import BOTS
from ddd_tui.bus.saves import PastGame
from ddd_tui.engine.extras import is_helped
from ddd_tui.engine.forfeits import forfeits, is_called_off
from ddd_tui.engine.record import HUMAN

OPPONENTS = (*BOTS, HUMAN)


class Tally(NamedTuple):
    """Games and wins by the strongest opponent and the number of players, without `helped` ones."""

    games: Counter[tuple[str, int]]
    wins: Counter[tuple[str, int]]
    helped: int


def counted(games: Iterable[PastGame]) -> list[PastGame]:
    """The games with a result, in which it is clear which seat was the player's."""
    return [
        game
        for game in games
        if game.seat is not None
        and (game.decided or game.seat in forfeits(game.header))
        and not is_called_off(game.header)
    ]


def unhelped(games: Iterable[PastGame]) -> list[PastGame]:
    return [game for game in counted(games) if not is_helped(game.header)]


def tally(games: list[PastGame]) -> Tally:
    fair = unhelped(games)
    won = (game for game in fair if game.winner == game.seat)
    return Tally(
        Counter(map(_kind, fair)), Counter(map(_kind, won)), len(counted(games)) - len(fair)
    )


def _kind(game: PastGame) -> tuple[str, int]:
    players = game.header.players[: game.header.seating.players]
    kinds = [player.kind for seat, player in enumerate(players) if seat != game.seat]
    known = (kind for kind in kinds if kind in OPPONENTS)
    return max(known, key=OPPONENTS.index, default="heuristic"), len(players)
