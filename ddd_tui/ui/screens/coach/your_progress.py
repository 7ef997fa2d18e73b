"""Your progress: accuracy and its trend, the ladder, the streak, and wins."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.training.survey import surveys
from ddd_tui.ui.screens.base import GO_BACK, BaseScreen
from ddd_tui.ui.widgets.training.progress_sheet import ProgressSheet


class ProgressScreen(BaseScreen[None]):
    """Shows what is stored, and more as the coach grades older games."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,left", "read(-1)", id="progress.read_back"),
        Binding("down,right,enter,space", "read(1)", id="progress.read_on"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._sheet = ProgressSheet()

    def body(self) -> ComposeResult:
        yield self._sheet

    def on_mount(self) -> None:
        self.start(self._gather)

    def fill(self) -> None:
        self.frame(self.say("record.title" if self._sheet.state else "record.counting"), GO_BACK)

    async def _gather(self) -> None:
        async for survey in surveys(self.context.library, self.context.coach):
            self._sheet.show(survey)
            self.fill()
