"""The coach's hint: every legal move with its chance, and a reason for the best."""

from ai.evaluation import judgement
from ai.evaluation.races import NEXT_PLACE
from ai.findings import Choice, Hint
from ai.reasons import explain
from ddd_tui.engine import Position, legal_moves


def hint(position: Position) -> Hint:
    """For a position in which a player or a phantom has a move to make."""
    moves = legal_moves(position)
    if not moves or position.mover is None:
        raise ValueError("nobody has a move to choose")
    aim = judgement.aim(position)
    chances = judgement.by_move(position)[aim, position.mover].tolist()
    choices = sorted(map(Choice, moves, chances), key=lambda choice: -choice.chance)
    for_place = len(position.places) + 1 if aim == NEXT_PLACE else None
    reason, facts = explain(position, choices[0].move)
    return Hint(tuple(choices), judgement.is_solved(position), for_place, reason, facts)
