"""A position's figures, for programs. `docs/python.md` describes them."""

from typing import NotRequired, TypedDict

from ai.evaluation.judgement import is_solved
from ai.findings import Choice
from ai.hints import for_place, rated
from ai.roll_tables import roll_table
from ddd_tui.engine import Fault, Phase, Position, RuleError, Take, write_position

__all__ = ["Analysis", "analyse"]


class RollFigures(TypedDict):
    roll: str
    best: str
    chance: float
    place_chance: NotRequired[float]


class MoveFigures(TypedDict):
    move: str
    chance: float
    place_chance: NotRequired[float]
    rolls: NotRequired[list[RollFigures]]


class Analysis(TypedDict):
    position: str
    exact: bool
    moves: list[MoveFigures]


def analyse(position: Position) -> Analysis:
    """What `ddd-tui analyse --json` prints. Raises `RuleError` if there is no move to choose."""
    id_ = write_position(position)
    if position.phase in (Phase.OVER, Phase.ROLL):
        raise RuleError(Fault.GAME_OVER if position.finished else Fault.MUST_ROLL)
    moves = [_move(position, choice) for choice in rated(position)]
    return {"position": id_, "exact": is_solved(position), "moves": moves}


def _move(position: Position, choice: Choice) -> MoveFigures:
    figures: MoveFigures = {"move": str(choice.move), "chance": choice.chance}
    if isinstance(choice.move, Take) and (table := roll_table(position, choice.move)):
        figures["rolls"] = [
            {"roll": " ".join(map(str, dice)), "best": str(best), "chance": chance}
            for dice, best, chance in table.results
        ]
    if for_place(position):  # the coach's figures are for that, since the mover's win is settled
        for each in (figures, *figures.get("rolls", ())):
            each["place_chance"] = each["chance"]
            each["chance"] = float(position.winner == position.mover)
    return figures
