"""The rules of Dice Domino Derby, and the `.ddd` record. Standard library only.

The names below are the project's public Python API; `docs/python.md` describes them.
"""

from ddd_tui.engine.dice import Colour, Die
from ddd_tui.engine.errors import Fault, RuleError
from ddd_tui.engine.notation import read_step
from ddd_tui.engine.position import Lane, Phase, Position
from ddd_tui.engine.position_id import read_position, write_position
from ddd_tui.engine.reading import read_record
from ddd_tui.engine.record import Player, Record
from ddd_tui.engine.rules import apply, legal_moves, possible_rolls
from ddd_tui.engine.seating import Seating
from ddd_tui.engine.steps import Move, Pass, Place, Roll, Start, Step, Take
from ddd_tui.engine.writing import write_record

__all__ = [
    "Colour",
    "Die",
    "Fault",
    "Lane",
    "Move",
    "Pass",
    "Phase",
    "Place",
    "Player",
    "Position",
    "Record",
    "Roll",
    "RuleError",
    "Seating",
    "Start",
    "Step",
    "Take",
    "apply",
    "legal_moves",
    "possible_rolls",
    "read_position",
    "read_record",
    "read_step",
    "write_position",
    "write_record",
]
