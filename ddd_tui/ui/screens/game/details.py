"""What a small screen has no room for beside the board, and the rest of the game's buttons."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.ui.screens.base import GO_BACK, BaseScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.details_sheet import Details, DetailsSheet


class DetailsScreen(BaseScreen[str]):
    """It is dismissed with the key of one of the `buttons`, for the game's screen to obey."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("i,enter", "leave", id="details.leave"),
        Binding("up,left", "read(-1)", id="details.previous"),
        Binding("down,right", "read(1)", id="details.next"),
    ]

    def __init__(self, details: Details, buttons: tuple[KeyHint, ...]) -> None:
        super().__init__("-details")
        self._details = details
        self._buttons = buttons

    def body(self) -> ComposeResult:
        yield DetailsSheet(self._details)

    def fill(self) -> None:
        self.frame(self.say("details.title"), *self._buttons, GO_BACK)

    def on_key(self, event: events.Key) -> None:
        if any(event.key == button.key for button in self._buttons):
            event.stop()
            self.finish(event.key)
