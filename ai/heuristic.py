"""The `heuristic` level: the move that looks best when the turn is over."""

from collections.abc import Callable, Sequence
from functools import cache

from ai.race import Hand, RaceState, Worth, lane_index, sides
from ai.rng import shuffled
from ai.rule_of_thumb import TUNED, RuleOfThumb, Weights
from ai.turn_order import side_of
from ddd_tui.engine import Move, Place, Position, Take


def choose(position: Position, moves: Sequence[Move], weights: Weights = TUNED) -> Move:
    return max(shuffled(position, moves), key=scorer(position, weights))


def scorer(position: Position, weights: Weights = TUNED) -> Callable[[Move], float]:
    """What each of the position's moves is worth to the mover, by the rule of thumb."""
    race = RaceState.of(position)
    rule = RuleOfThumb(race, weights)

    @cache  # picks of different colours are the same pick if the dice have the same owners
    def roll(hand: Hand) -> Worth:
        return rule.roll(hand)

    def score(move: Move) -> float:
        if isinstance(move, Take):
            return roll(sides(position, move.colours))[0]
        assert isinstance(move, Place)
        index = lane_index(position, move.lane)
        if race.lanes[index].to_go == 1:
            return race.home(side_of(position.seating, move.lead.colour))[0]
        return rule.advance(index, sides(position, position.hand))[move.lead.number - 1][0]

    return score
