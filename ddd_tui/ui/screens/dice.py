"""For a player who doubts the dice: every seat's rolls, and the seal on the game's seed."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.screens.base import GO_BACK, BaseScreen
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.dice_sheet import DiceSheet


class DiceScreen(BaseScreen[None]):
    """Shows the rolls of a game as far as the given scene."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("d,enter", "leave", id="dice.leave")]

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield DiceSheet(self._scene)

    def fill(self) -> None:
        self.frame(self.say("dice.title"), GO_BACK)
