"""The coach's hint: every legal move with its chance, and a reason for the best."""

from dataclasses import dataclass
from typing import NamedTuple

from ai.evaluation import judgement
from ai.evaluation.races import NEXT_PLACE
from ai.reasons import Facts, Reason, explain
from ddd_tui.engine import Move, Position, legal_moves

__all__ = ["Choice", "Hint", "Reason", "hint"]


class Choice(NamedTuple):
    move: Move
    chance: float
    """The mover's chance of winning after it, or of the next place: see `Hint.for_place`."""


@dataclass(frozen=True)
class Hint:
    choices: tuple[Choice, ...]
    """The best first. It is the move that `expert` makes."""
    exact: bool
    for_place: int | None
    """The place (1 to 3) that the chances are for, if the mover cannot win: the winner is
    decided, or the mover is a phantom. `None` while they are chances of winning."""
    reason: Reason
    facts: Facts

    @property
    def best(self) -> Move:
        return self.choices[0].move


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
