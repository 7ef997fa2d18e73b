"""A batch of races (see `ai.race`) with one seating and one mover, as arrays of a column each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.turn_order import TurnOrder, dice_by_side, side_of
from ddd_tui.engine import Position, Seating
from ddd_tui.engine.position import LANES, PLACES

Small = NDArray[np.int8]
Indices = NDArray[np.intp]
Outlooks = NDArray[np.float32]
"""Chances by prize (`WIN` or `NEXT_PLACE`), by side and by race."""
Evaluate = Callable[["Races"], Outlooks]

WIN, NEXT_PLACE = range(2)
NOBODY = -1


class Races(NamedTuple):
    """Positions at the start of a turn, from round 2 on. An empty or closed lane is all zeros."""

    seating: Seating
    turn_order: TurnOrder
    to_go: Small
    """By lane and race."""
    number: Small
    """The front die's number, by lane and race."""
    held: Small
    """How many dice stand on the board, by lane, side and race."""
    places: Small
    """How many places are taken."""
    winner: Small
    """See `winning_side`."""

    @classmethod
    def of(cls, positions: Sequence[Position]) -> "Races":
        seating = positions[0].seating
        to_go, number = np.zeros((2, len(LANES), len(positions)), np.int8)
        held = np.zeros((len(LANES), len(dice_by_side(seating)), len(positions)), np.int8)
        for race, position in enumerate(positions):
            for index, lane in enumerate(position.lanes):
                for die in lane.dice:
                    to_go[index, race], number[index, race] = position.to_go(lane), die.number
                    held[index, side_of(seating, die.colour), race] += 1
        places = np.array([len(position.places) for position in positions], np.int8)
        winner = np.array([winning_side(position) for position in positions], np.int8)
        return cls(seating, TurnOrder.of(positions[0]), to_go, number, held, places, winner)

    @property
    def size(self) -> int:
        return len(self.places)

    @property
    def spare(self) -> Small:
        """The dice off the board, by side and race."""
        spare: Small = dice_by_side(self.seating)[0] - self.held.sum(axis=0, dtype=np.int8)
        return spare

    @property
    def aim(self) -> Indices:
        """The mover's prize: the win for a player who can still have it, else the next place."""
        plays_to_win = (self.winner == NOBODY) & (self.turn_order.mover < self.seating.players)
        return np.where(plays_to_win, WIN, NEXT_PLACE)

    def select(self, races: Indices) -> "Races":
        """A copy that holds only the races with these indices."""
        arrays = (self.to_go, self.number, self.held, self.places, self.winner)
        return Races(
            self.seating, self.turn_order, *(array.take(races, axis=-1) for array in arrays)
        )


def judge(races: Races, home: Small, evaluate: Evaluate) -> Outlooks:
    """The outlooks at the end of a turn in which the sides in `home` took a place.

    A prize that is already decided overrides the evaluation, with a chance of 1 for its holder.
    """
    outlooks = evaluate(races)
    sides = np.arange(outlooks.shape[1])[:, None]
    for prize, holder in ((WIN, races.winner), (NEXT_PLACE, home)):
        np.copyto(outlooks[prize], sides == holder, where=holder != NOBODY)
    return outlooks


def winning_side(position: Position) -> int:
    """The side that has won, or `NOBODY` yet.

    A game that no player wins goes to the side in last place, so that chances add up to 1.
    """
    if position.winner is not None:
        return position.winner
    over = len(position.places) == PLACES
    return side_of(position.seating, position.places[-1]) if over else NOBODY
