"""The rules, a page at a time."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.ui.screens.base import GO_BACK, BaseScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.painted import Pointed
from ddd_tui.ui.widgets.rule_book import TITLES, RuleBook


class RulesScreen(BaseScreen[None]):
    """Turns the pages of the rule book. Enter on the last one closes it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up,pageup", "turn(-1)", id="rules.previous"),
        Binding("right,down,pagedown", "turn(1)", id="rules.next"),
        Binding("enter,space", "read_on", id="rules.read_on"),
        Binding("question_mark,f1,q", "leave", id="rules.leave"),
    ]

    page = 0

    def body(self) -> ComposeResult:
        yield RuleBook()

    def fill(self) -> None:
        read_on = KeyHint("enter", "done" if self.page == len(TITLES) - 1 else "next", "enter")
        self.frame(self.say("menu.rules"), KeyHint("left_right", "page"), read_on, GO_BACK)
        self.query_one(RuleBook).show(self.page)

    def action_turn(self, pages: int) -> None:
        self.page = (self.page + pages) % len(TITLES)
        self.fill()

    def action_read_on(self) -> None:
        if self.page == len(TITLES) - 1:
            self.action_leave()
        else:
            self.action_turn(1)

    def on_pointed(self, event: Pointed) -> None:
        if event.clicked and isinstance(event.target, int):
            self.action_turn(event.target - self.page)
