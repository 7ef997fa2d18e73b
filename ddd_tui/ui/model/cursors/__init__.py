"""Where a player stands in making up their mind. Each cursor is a value: input gives a new one.

`confirm` and `point` may give an answer instead: a move, a roll, or an option of a question.
"""

from ddd_tui.ui.model.cursors.base import BACK, CONFIRM, SWAP, Answer, Cursor, LaneTarget
from ddd_tui.ui.model.cursors.lists import Asking, Ranked
from ddd_tui.ui.model.cursors.picking import Picking, QuickPick, quick_key
from ddd_tui.ui.model.cursors.placing import Placing
from ddd_tui.ui.model.cursors.real_dice import Typing

__all__ = [
    "BACK",
    "CONFIRM",
    "SWAP",
    "Answer",
    "Asking",
    "Cursor",
    "LaneTarget",
    "Picking",
    "Placing",
    "QuickPick",
    "Ranked",
    "Typing",
    "quick_key",
]
