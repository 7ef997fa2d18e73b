"""Everybody who is connected, on a screen of their own."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.ui.screens.base import GO_BACK, BaseScreen
from ddd_tui.ui.widgets.online.who_is_here import PeopleHere, PeopleSheet


class PeopleScreen(BaseScreen[None]):
    """Lists the people who were in the lobby when it was opened."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w,enter", "leave", id="people.leave"),
        Binding("up,left", "read(-1)", id="people.previous"),
        Binding("down,right", "read(1)", id="people.next"),
    ]

    def __init__(self, people: PeopleHere) -> None:
        super().__init__()
        self._people = people

    def body(self) -> ComposeResult:
        yield PeopleSheet(self._people)

    def fill(self) -> None:
        self.frame(self.say("online.lobby"), GO_BACK)
