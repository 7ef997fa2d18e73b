"""The coach's hint: every legal move with its chance, and why the others are worse."""

from ai.accuracy import ABOUT_EQUAL, ROUNDING
from ai.evaluation import judgement
from ai.evaluation.races import NEXT_PLACE
from ai.findings import Choice, Explanation, Hint, Reason
from ai.reasons import explain
from ddd_tui.engine import Move, Position, legal_moves

_MOST_COMPARED = 3


def hint(position: Position, about: Move | None = None) -> Hint:
    """For a position in which a player or a phantom has a move to make.

    Its reason compares the best move with `about`, unless that is left out or is as good.
    """
    choices = rated(position)
    for_place = len(position.places) + 1 if judgement.aim(position) == NEXT_PLACE else None
    return Hint(choices, judgement.is_solved(position), for_place, _why(position, choices, about))


def rated(position: Position) -> tuple[Choice, ...]:
    """The legal moves, the best first."""
    moves = legal_moves(position)
    if not moves or position.mover is None:
        raise ValueError("nobody has a move to choose")
    chances = judgement.by_move(position)[judgement.aim(position), position.mover].tolist()
    return tuple(sorted(map(Choice, moves, chances), key=lambda choice: -choice.chance))


def _why(position: Position, choices: tuple[Choice, ...], about: Move | None) -> Explanation:
    best = choices[0]
    if len(choices) == 1:
        return Explanation(Reason.ONLY_MOVE, {})
    if position.round == 1:
        return Explanation(Reason.ALL_ALIKE, {})
    for choice in choices:
        if choice.move == about and choice.chance < best.chance - ROUNDING:
            return explain(position, best, choice)
    worse = {each.chance: each for each in choices if each.chance <= best.chance - ABOUT_EQUAL}
    told = (explain(position, best, each) for each in list(worse.values())[:_MOST_COMPARED])
    vague = Explanation(Reason.ABOUT_EQUAL, {})
    for why in told:
        if why.reason is not Reason.LONG_RUN:
            return why
        vague = vague if vague.worse else why
    return vague
