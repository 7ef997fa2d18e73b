"""Two ways to see skill through the luck of a game."""

from random import Random

import numpy as np

from ai.chances import chances, luck
from ai.evaluation.duel import DuelTable
from ai.evaluation.races import WIN, Races
from ai.evaluation.turn import TurnTree
from ai.race import sides
from ddd_tui.engine import Move, Phase, Position, Roll, Seating, Take, apply, legal_moves
from ddd_tui.engine.dice import COLOURS
from scripts.train.games import DUEL, Bot, is_choice, play


def given_away(exact: DuelTable, bot: Bot, secret: str) -> float:
    """What one seat loses, from round 3 until first place, in a duel of the bot against itself."""
    lost = 0.0
    for position, step, _ in play(DUEL, [bot, bot], secret):
        if position.round > 2 and is_choice(position) and not isinstance(step, Roll):
            worth = _exact_worth(exact, position)
            lost += max(worth.values()) - worth[step]
    return lost / DUEL.players


def edge(seating: Seating, bots: list[Bot], secret: str, length: int) -> float:
    """Seat 0's wins above an equal share, with the same dice from every position and no luck."""
    players = seating.players
    # An outside bot may break ties in the order of the colours, so no seat may keep the same ones.
    palette = Random(secret).sample(COLOURS, len(COLOURS))
    seating = Seating.standard(players, len(seating.order), palette)
    scores = sum(_score(seating.rotated(by), bots, secret, length) for by in range(players))
    return float(np.asarray(scores)[0] - np.mean(scores)) / players


def _score(seating: Seating, bots: list[Bot], secret: str, length: int) -> np.ndarray:
    """Each player's result, less their luck."""
    score = np.zeros(seating.players)
    for position, step, after in play(seating, bots, secret, length):
        if isinstance(step, Roll):
            if _is_worth_weighing(position):
                score -= luck(position, step)
        elif after.winner is not None:
            # Where the mover could only choose between rivals, the win is shared among those.
            winners = {apply(position, move).winner for move in legal_moves(position)}
            forced = not winners & {None, position.mover}
            score += chances(position if forced else after)
    return score


def _is_worth_weighing(position: Position) -> bool:
    """Among many players an early roll changes little, and the time is better spent on more games.

    Leaving its luck in favours nobody, since this is settled before the roll.
    """
    nearest = min(position.to_go(lane) for lane in position.lanes if not lane.closed)
    return position.seating.players == 2 or nearest <= 2


def _exact_worth(exact: DuelTable, position: Position) -> dict[Move, float]:
    moves, mover = legal_moves(position), position.mover
    if position.phase is Phase.TAKE:
        turn = TurnTree(Races.of([position]), exact.evaluate)
        means = turn.by_roll()[WIN, mover].mean(axis=1).tolist()
        by_hand = dict(zip(map(tuple, turn.hands.T.tolist()), means, strict=True))
        return {m: by_hand[sides(position, m.colours)] for m in moves if isinstance(m, Take)}
    ends = [apply(position, move) for move in moves]
    running = exact.evaluate(Races.of(ends))[WIN, mover].tolist()
    return {m: (end.winner == mover) + v for m, end, v in zip(moves, ends, running, strict=True)}
