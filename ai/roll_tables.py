"""What each of the 36 rolls brings, after a move."""

from itertools import product

from ai.evaluation import judgement
from ai.evaluation.races import NEXT_PLACE
from ai.findings import RollResult, RollTable
from ddd_tui.engine import Colour, Die, Move, Phase, Position, Roll, apply, legal_moves
from ddd_tui.engine.dice import NUMBERS

_ROLLS = tuple(product(NUMBERS, repeat=2))


def roll_table(position: Position, move: Move) -> RollTable | None:
    """Its chances average to the move's. There is none in round 1, nor if the move settles them."""
    if not (taken := next_to_roll(position, move)):
        return None
    hand = _own_first(taken)
    rolls = [tuple(map(Die, hand, numbers)) for numbers in _ROLLS]
    best = judgement.best_at_once([apply(taken, Roll(dice)) for dice in rolls])
    return RollTable(taken, tuple(map(RollResult, rolls, best, by_roll(position, taken))))


def next_to_roll(position: Position, move: Move) -> Position | None:
    """With the dice of the move's table in hand."""
    after = apply(position, move)
    for_a_place = judgement.aim(position) == NEXT_PLACE
    settled = after.places != position.places if for_a_place else after.winner is not None
    if position.round == 1 or settled or after.finished:
        return None
    if after.phase is Phase.TAKE:
        worth = judgement.by_move(after)[judgement.aim(after), after.mover]
        return apply(after, legal_moves(after)[int(worth.argmax())])
    return after


def by_roll(position: Position, taken: Position) -> list[float]:
    """The chances of the position's mover, in a table's order."""
    grid = judgement.by_roll(taken)[judgement.aim(position), position.mover].reshape(6, 6)
    chances: list[float] = (grid if _own_first(taken) == taken.hand else grid.T).ravel().tolist()
    return chances


def _own_first(taken: Position) -> tuple[Colour, ...]:
    return tuple(sorted(taken.hand, key=lambda c: taken.seating.seat_of(c) != taken.mover))
