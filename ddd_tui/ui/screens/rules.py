"""The rules, a page at a time."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.ui.screens.base import GO_BACK, PREVIOUS, BaseScreen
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
        book = self.query_one(RuleBook)
        book.show(self.page)
        read_on = KeyHint("enter", "done" if self._at_end else "next", "enter")
        turn = PREVIOUS if self.context.tapping else KeyHint("left_right", "page")
        self.frame(self.say("menu.rules"), turn, read_on, GO_BACK)

    def action_turn(self, step: int) -> None:
        book = self.query_one(RuleBook)
        if book.page + step in range(book.parts(self.page)):
            book.turn_page(step)
        else:
            self.page = (self.page + step) % len(TITLES)
            book.show(self.page)
            if step < 0:
                book.turn_page(book.parts(self.page) - 1)
        self.fill()

    def action_read_on(self) -> None:
        if self._at_end:
            self.action_leave()
        else:
            self.action_turn(1)

    def on_pointed(self, event: Pointed) -> None:
        if event.clicked and isinstance(event.target, int):
            self.page = event.target
            self.fill()

    @property
    def _at_end(self) -> bool:
        book = self.query_one(RuleBook)
        return self.page == len(TITLES) - 1 and book.page >= book.parts(self.page) - 1
