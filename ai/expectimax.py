"""The `expectimax` level: a search over picks, rolls and placements.

Every side is taken to choose what is best for itself. The search ends when a die comes home, or
by the rule of thumb at the last turn. Its budget counts hands rolled, so it repeats on any machine.
"""

from collections.abc import Sequence

from ai import heuristic
from ai.race import Hand, RaceState, Worth, lane_index, sides
from ai.rng import shuffled
from ai.rule_of_thumb import RuleOfThumb
from ai.turn_order import side_of
from ddd_tui.engine import Move, Place, Position, Take
from ddd_tui.engine.dice import NUMBERS

BUDGET = 2500
"""How many hands one decision may roll."""
SHORTLIST = 4
"""How many different moves are searched: those that look best by the rule of thumb."""
_ENDS = 28
"""About how many different positions can follow from rolling one hand."""


class _OutOfBudgetError(Exception):
    """The search has rolled as many hands as it may."""


def choose(position: Position, moves: Sequence[Move], budget: int = BUDGET) -> Move:
    different: dict[object, Move] = {}
    for move in sorted(shuffled(position, moves), key=heuristic.scorer(position), reverse=True):
        different.setdefault(_effect(position, move), move)
    shortlist = list(different.values())[:SHORTLIST]
    best = shortlist[0]
    search = Search(position, budget)
    widening = len(RaceState.of(position).hands()) * _ENDS
    depth, spent = 1, 0
    # A turn more costs `widening` times as much, so it is begun only if it is likely to fit.
    while len(shortlist) > 1 and spent * widening <= search.left:
        before = search.left
        try:
            best = max(shortlist, key=lambda move: search.score(move, depth))
        except _OutOfBudgetError:
            break
        depth, spent = depth + 1, max(before - search.left, depth**3)
    return best


def _effect(position: Position, move: Move) -> object:
    """A key that is equal for equivalent moves. Colours count only through their owners."""
    if isinstance(move, Take):
        return sides(position, move.colours)
    assert isinstance(move, Place)
    if position.to_go(position.lane(move.lane)) == 1:
        return side_of(position.seating, move.lead.colour)
    return RaceState.of(position).lanes[lane_index(position, move.lane)], move.lead.number


class Search:
    """The search for one decision. `left` is how many more hands it may roll."""

    def __init__(self, position: Position, budget: int) -> None:
        self._position = position
        self._race = RaceState.of(position)
        self.left = budget

    def score(self, move: Move, depth: int) -> float:
        """What the move is worth to the mover, looking so many turns past this one."""
        position, race = self._position, self._race
        if isinstance(move, Take):
            return self._roll(race, sides(position, move.colours), depth)[0]
        assert isinstance(move, Place)
        index = lane_index(position, move.lane)
        if race.lanes[index].to_go == 1:
            return race.home(side_of(position.seating, move.lead.colour))[0]
        after = race.placed(index, sides(position, position.hand), move.lead.number)
        return self._turn(after, race.turn_order.mover, depth - 1)[0]

    def _turn(self, race: RaceState, chooser: int, depth: int) -> Worth:
        """The worth of the turn about to begin, with `chooser`, who moved before it, put first."""
        hands = race.hands()
        self.left -= len(hands)
        if self.left < 0:
            raise _OutOfBudgetError
        if depth:
            best = max(self._roll(race, hand, depth) for hand in hands)
        else:
            best = max(map(RuleOfThumb(race).roll, hands))
        return (best[1 + chooser], *best[1:])

    def _roll(self, race: RaceState, hand: Hand, depth: int) -> Worth:
        mover = race.turn_order.mover

        def advance(index: int, hand: Hand) -> list[Worth]:
            # Numbers that no other lane shows are all alike, so one of them stands for the rest.
            shown = {lane.number for other, lane in enumerate(race.lanes) if other != index}
            fresh = min(set(NUMBERS) - shown)
            worth = {
                lead: self._turn(race.placed(index, hand, lead), mover, depth - 1)
                for lead in (*shown, fresh)
            }
            return [worth.get(lead, worth[fresh]) for lead in NUMBERS]

        return race.rolled(hand, advance, self._turn(race.passed(), mover, depth - 1))
