"""The coach's hint: every legal move with its chance, and why the others are worse."""

from ai.accuracy import ROUNDING
from ai.evaluation import judgement
from ai.evaluation.races import NEXT_PLACE
from ai.findings import Choice, Explanation, Hint, Reason, kind_of
from ai.reasons import explain
from ddd_tui.engine import Position, legal_moves


def hint(position: Position) -> Hint:
    """For a position in which a player or a phantom has a move to make."""
    choices = rated(position)
    return Hint(
        choices, judgement.is_solved(position), for_place(position), _why(position, choices)
    )


def for_place(position: Position) -> int | None:
    """See `Hint.for_place`."""
    return len(position.places) + 1 if judgement.aim(position) == NEXT_PLACE else None


def rated(position: Position) -> tuple[Choice, ...]:
    """The legal moves, the best first."""
    moves = legal_moves(position)
    if not moves or position.mover is None:
        raise ValueError("nobody has a move to choose")
    chances = judgement.by_move(position)[judgement.aim(position), position.mover].tolist()
    return tuple(sorted(map(Choice, moves, chances), key=lambda choice: -choice.chance))


def _why(position: Position, choices: tuple[Choice, ...]) -> tuple[Explanation, ...]:
    best, seating = choices[0], position.seating
    if len(choices) == 1 or position.round == 1:
        return (Explanation(Reason.ALL_ALIKE if choices[1:] else Reason.ONLY_MOVE),) * len(choices)
    kinds = {kind_of(seating, each.move): each for each in reversed(choices)}
    told = {kind: explain(position, best, each) for kind, each in kinds.items()}
    reasons = [told[kind_of(seating, move)]._replace(worse=move) for move, _ in choices]
    tempting = next((why for why in reasons if why.reason is not Reason.ABOUT_EQUAL), reasons[0])
    return tuple(
        why if each.chance < best.chance - ROUNDING else tempting
        for each, why in zip(choices, reasons, strict=True)
    )
