"""Evaluates a position in any phase, and each of its moves and rolls.

An *outlook* is an array of chances, indexed by prize (the win or the next place), then by side, and
then by move or roll where there are several. The search goes to the end of this turn, or for a
placement to the end of the next.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ai.evaluation import duel, network, opening
from ai.evaluation.races import (
    NEXT_PLACE,
    NOBODY,
    WIN,
    Evaluate,
    Outlooks,
    Races,
    judge,
    winning_side,
)
from ai.evaluation.turn import TurnTree
from ai.race import sides
from ai.turn_order import dice_by_side, side_of
from ddd_tui.engine import Move, Phase, Position, Take, apply, legal_moves, possible_rolls
from ddd_tui.engine.position import STANDARD_LENGTH


def is_solved(position: Position) -> bool:
    """Whether the duel's table holds this position and all that follow it until first place."""
    if position.seating.players != 2 or position.places:
        return False
    if position.length == STANDARD_LENGTH:
        return True
    # On other tracks, a race is the same as on the standard one once every lane is under way
    # and no farther from home than it could be there.
    under_way = (
        lane.space and position.to_go(lane) < STANDARD_LENGTH // 2 for lane in position.lanes
    )
    return position.round > 2 and all(under_way)


def aim(position: Position) -> int:
    """The mover's prize: the win for a player who can still have it, else the next place."""
    is_player = position.seating.owner(position.colour) is not None
    return WIN if is_player and position.winner is None else NEXT_PLACE


def outlook(position: Position) -> Outlooks:
    """The chances if everyone goes on to play the move that is rated best."""
    if position.round == 1:
        return opening.outlook(position, evaluator(position))
    if position.phase is Phase.OVER:
        return _certain(position)
    if position.phase is Phase.ROLL:
        return _mean(by_roll(position))
    outlooks = by_move(position)
    worth = outlooks[aim(position), position.mover]
    # Moves that are equally good for the mover may still favour different rivals.
    return _mean(np.unique(outlooks[:, :, worth == worth.max()], axis=2))


@lru_cache(maxsize=8)  # a review or a hint asks about the same position more than once
def by_move(position: Position) -> Outlooks:
    """The outlook after each of `legal_moves`."""
    moves = legal_moves(position)
    if position.round == 1:
        return np.stack([outlook(position)] * len(moves), axis=2)
    if position.phase is Phase.PLACE:
        return _after_placing(position, moves)
    turn = TurnTree(Races.of([position]), evaluator(position))
    hands = [tuple(hand) for hand in turn.hands.T.tolist()]
    picks = [hands.index(sides(position, move.colours)) for move in moves if isinstance(move, Take)]
    outlooks: Outlooks = turn.by_roll().mean(axis=3)[:, :, picks]
    return outlooks


@lru_cache(maxsize=8)
def by_roll(position: Position) -> Outlooks:
    """The outlook after each of `possible_rolls`."""
    if position.round == 1:
        after = (apply(position, roll) for roll in possible_rolls(position))
        return np.stack([outlook(rolled) for rolled in after], axis=2)
    hand = tuple(side_of(position.seating, colour) for colour in position.hand)
    return TurnTree(Races.of([position]), evaluator(position), hand).by_roll()[:, :, 0]


def best_at_once(rolled: Sequence[Position]) -> list[Move]:
    """The best move after each of several rolls of one hand, as `by_roll` judges it."""
    first, moves = rolled[0], [legal_moves(position) for position in rolled]
    ends = [apply(at, move) for at, each in zip(rolled, moves, strict=True) for move in each]
    homes = (end.places[len(first.places) :] for end in ends)
    home = np.array([side_of(first.seating, *each) if each else NOBODY for each in homes], np.int8)
    worth = judge(Races.of(ends), home, evaluator(first))[aim(first), first.mover]
    by_roll = np.split(worth, np.cumsum([*map(len, moves)]))
    return [each[int(own.argmax())] for each, own in zip(moves, by_roll, strict=False)]


def _after_placing(position: Position, moves: Sequence[Move]) -> Outlooks:
    ends = [apply(position, move) for move in moves]
    outlooks = np.stack([_certain(end) for end in ends], axis=2)
    # Who comes home settles the next place, and only after a phantom is the win still open.
    searched = [
        index
        for index, end in enumerate(ends)
        if end.places == position.places or (end.winner is None and not end.finished)
    ]
    if searched:
        races = Races.of([ends[index] for index in searched])
        outlooks[:, :, searched] = TurnTree(races, evaluator(position)).best_picks()[1]
    for index, end in enumerate(ends):
        if end.places != position.places:
            outlooks[NEXT_PLACE, :, index] = _certain(end)[NEXT_PLACE]
    return outlooks


def _mean(outlooks: Outlooks) -> Outlooks:
    mean: Outlooks = outlooks.mean(axis=2)
    return mean


def _certain(position: Position) -> Outlooks:
    """An outlook of ones and zeros: who has won, and who took the latest place."""
    seating = position.seating
    latest = [side_of(seating, colour) for colour in position.places[-1:]]
    everyone = np.arange(len(dice_by_side(seating)))
    return np.array([everyone == winning_side(position), np.isin(everyone, latest)], np.float32)


def evaluator(position: Position) -> Evaluate:
    return duel.evaluate if is_solved(position) else network.evaluate
