"""The `heuristic` level: the move that looks best when the turn is over."""

from collections.abc import Callable, Sequence
from functools import cache

from ai.clock import side_of
from ai.glance import TUNED, Glance, Weights
from ai.race import Hand, Race, Worth, lane_index, sides
from ai.whim import shuffled
from ddd_tui.engine import Move, Place, Position, Take


def choose(position: Position, moves: Sequence[Move], weights: Weights = TUNED) -> Move:
    return max(shuffled(position, moves), key=scorer(position, weights))


def scorer(position: Position, weights: Weights = TUNED) -> Callable[[Move], float]:
    """What each of the position's picks or placements is worth to the mover, at a glance."""
    race = Race.of(position)
    glance = Glance(race, weights)

    @cache  # picks of different colours are the same pick if the dice have the same owners
    def roll(hand: Hand) -> Worth:
        return glance.roll(hand)

    def score(move: Move) -> float:
        if isinstance(move, Take):
            return roll(sides(position, move.colours))[0]
        assert isinstance(move, Place)
        index = lane_index(position, move.lane)
        if race.lanes[index].to_go == 1:
            return race.home(side_of(position.seating, move.lead.colour))[0]
        return glance.advance(index, sides(position, position.hand))[move.lead.number - 1][0]

    return score
