"""Asks before something is done that cannot be taken back."""

from textual.app import ComposeResult

from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, GO_BACK, BaseScreen
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.prose import Prose


class QuestionScreen(BaseScreen[bool]):
    """Dismissed with True for `yes`. The cursor starts on no, unless yes can lose nothing."""

    def __init__(self, title: str, text: str, yes: str, *, harmless: bool = False) -> None:
        super().__init__()
        self._heading, self._text, self._yes, self._harmless = title, text, yes, harmless

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield Prose(self._text)
        yield Menu(width=44)

    def fill(self) -> None:
        self.frame(self._heading, CHOOSE, CONFIRM, GO_BACK)
        yes, no = Item("yes", self._yes), Item("no", self.say("menu.cancel"))
        self.query_one(Menu).offer([yes, no] if self._harmless else [no, yes])

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self.finish(event.id == "yes")
