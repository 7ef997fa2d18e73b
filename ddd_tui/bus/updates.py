"""What a table tells its clients."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from ddd_tui.bus.view import View


class Happened(Enum):
    """What led to a view. Its details are in the view: the roll, or the last turn."""

    SHOWN = auto()
    """The client sat down, or the game jumped: there is nothing to animate."""
    BEGAN = auto()
    TOOK = auto()
    """With real dice, where the roll does not follow at once."""
    ROLLED = auto()
    MOVED = auto()
    UNDONE = auto()
    NOTED = auto()
    """The position is the same, but something beside it changed."""


@dataclass(frozen=True, slots=True)
class Updated:
    """The whole game after something happened. `revision` counts changes of the position."""

    revision: int
    happened: Happened
    view: View

    def for_watcher(self) -> "Updated":
        """The same without aids, which are only for those who play."""
        return replace(self, view=replace(self.view, aids=False)) if self.view.aids else self
