"""The base of every screen: a title bar, a body, and key hints."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from ddd_tui.text import Translator
from ddd_tui.ui.base import PlayerApp
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.widgets.bars import SMALLEST, KeyHint, KeyHints, TitleBar, TooSmall
from ddd_tui.ui.widgets.painted import Painted

Result = TypeVar("Result")
Value = TypeVar("Value")

CHOOSE = KeyHint("arrows", "choose")
GO_BACK = KeyHint("esc", "back", "escape")


class Page(Screen[Result | None], Generic[Result]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave", id="page.leave")]

    app = getters.app(PlayerApp)

    def __init__(self) -> None:
        super().__init__()
        self.title_bar = TitleBar()
        self.key_hints = KeyHints()

    @property
    def say(self) -> Translator:
        return self.app.say

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def fill(self) -> None:
        """Give the widgets what they are to show. Also called on coming back to the screen."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.body()
        yield self.key_hints
        notice = TooSmall()
        notice.state = SMALLEST
        yield notice

    def on_mount(self) -> None:
        self.fill()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_screen_suspend(self) -> None:
        if self in self.app.screen_stack:
            self._forget()  # a hidden screen need not hold on to its pictures
        else:  # Textual would cancel them only after it has removed the widgets that they draw on
            self.workers.cancel_node(self)

    def redraw(self) -> None:
        """From scratch, since the theme or the language may have changed."""
        self._forget()
        self.fill()
        self.refresh()

    def frame(self, title: str, *hints: KeyHint) -> None:
        self.title_bar.show((Span(title),))
        self.key_hints.show(hints)

    def action_leave(self) -> None:
        self.finish(None)

    def finish(self, result: Result | None) -> None:
        if self.is_active:  # a second Enter may be on its way
            self.dismiss(result)

    def _forget(self) -> None:
        for widget in self.query(Painted):
            widget.forget()


def stepped(values: Sequence[Value], current: object, step: int) -> Value:
    """The value so many places on, round and round."""
    index = next((i for i, value in enumerate(values) if value == current), 0)
    return values[(index + step) % len(values)]
