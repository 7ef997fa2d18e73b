"""The base of every screen: a title bar, a body, and key hints."""

from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import Worker

from ddd_tui.text import Translator
from ddd_tui.ui.context import context_of
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.sizes import HEIGHTS, SMALLEST, WIDTHS, classes_for, is_too_small
from ddd_tui.ui.widgets.bars import KeyHint, KeyHints, TitleBar
from ddd_tui.ui.widgets.menu import Menu
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.too_small import TooSmall

if TYPE_CHECKING:
    from ddd_tui.ui.widgets.online.chat_line import ChatLine

Result = TypeVar("Result")
Value = TypeVar("Value")

REQUESTS = "requests"
"""The group of workers that further input waits for. Only for work that takes a moment."""

DATE_CHECK_SECONDS = 60
"""How often a screen that shows the day looks whether it is still that day."""

CHOOSE = KeyHint("arrows", "choose")
CONFIRM = KeyHint("enter", "confirm", "enter", button=False)
GO_BACK = KeyHint("esc", "back", "escape")
PREVIOUS = KeyHint("left", "previous", "left")
NEXT = KeyHint("right", "next", "right")
_TYPING = (KeyHint("enter", "send", "enter"), KeyHint("esc", "cancel", "escape"))


class BaseScreen(Screen[Result | None], Generic[Result]):
    """A subclass yields its widgets in `body`, and gives them their state in `fill`.

    Its message handlers do not wait: whatever must be awaited runs in a worker. If it sets `chat`
    and yields that widget, the chat's keys work on it. Esc dismisses it with `None`.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", id="page.leave"),
        Binding("t", "chat", priority=True, id="chat.open"),
        Binding("m", "mute", priority=True, id="chat.mute"),
        Binding("pageup", "read(-1)", id="page.read_back"),
        Binding("pagedown", "read(1)", id="page.read_on"),
    ]
    HORIZONTAL_BREAKPOINTS = WIDTHS
    VERTICAL_BREAKPOINTS = HEIGHTS
    BLANK = True  # its widgets cover all of it

    chat: "ChatLine | None" = None
    asked_at: float | None = None
    """When a question came up that one click can answer. It takes a moment to be seen."""
    _shown = False

    def __init__(self, classes: str = "") -> None:
        # With the size's classes from the start, it is styled and laid out only once.
        super().__init__(classes=f"{classes_for(self.app.size)} {classes}")
        self.context = context_of(self)
        self.set_class(self.context.touch, "-touch", update=False)
        self._width = self.app.size.width
        self.title_bar = TitleBar(())
        self.key_hints = KeyHints()
        self._styled_as = self.classes
        self._too_small: TooSmall | None = None
        self._was_covered = False
        self._finish_later: Callable[[], None] | None = None

    @property
    def say(self) -> Translator:
        return self.context.say

    @property
    def busy(self) -> bool:
        """Whether the next input should wait, for something other than a `REQUESTS` worker."""
        return False

    @property
    def question(self) -> object:
        """Stands for what the player is being asked: a value that changes when that does."""
        return id(self)

    def body(self) -> ComposeResult:
        """The widgets between the title bar and the key hints."""
        raise NotImplementedError

    def fill(self) -> None:
        """Give the widgets what they are to show. Also called on coming back to the screen."""
        raise NotImplementedError

    def frame(self, title: str, *hints: KeyHint) -> None:
        """Fill the title bar and the key hints."""
        self.title_bar.show((Span(title),))
        self.show_hints(hints)

    def show_hints(self, hints: tuple[KeyHint, ...]) -> None:
        if self.chatting:  # on a small screen, the chat has its own buttons above the keyboard
            hints = () if self.context.small else _TYPING
        self.key_hints.show(hints)

    def show_banner(self) -> None:
        """A screen without a title bar gets one for so long, over the margin of its logo."""
        self.set_class(bool(self.context.banner) and self.has_class("-title"), "-banner")
        self.title_bar.repaint()

    def redraw(self) -> None:
        """Paint from scratch, since the theme or the language or the pointer may have changed."""
        self.set_class(self.context.touch, "-touch")
        self._forget_pictures()
        self.fill()
        self.show_banner()
        self.refresh()

    def finish(self, result: Result | None) -> None:
        """Dismiss the screen: now, or else when those that cover it have gone."""
        if self.is_active:
            # Textual would cancel them only after it has removed the widgets that they draw on.
            self.workers.cancel_node(self)
            self.dismiss(result)
        else:
            self._finish_later = partial(self.finish, result)

    def close_those_above(self) -> None:
        stack = self.app.screen_stack
        for screen in reversed(stack[stack.index(self) + 1 :]):
            assert isinstance(screen, BaseScreen)
            screen.finish(None)

    def start(
        self,
        job: Callable[[], Coroutine[Any, Any, None]],
        group: str = "default",
        *,
        exclusive: bool = False,
    ) -> Worker[None]:
        """Run a job in a worker that ends with the screen. It is `@work` for others' methods."""
        return self.run_worker(job, group=group, exclusive=exclusive)

    def action_leave(self) -> None:
        self.finish(None)

    def action_read(self, step: int) -> None:
        """Turn the page of any text that has no room."""
        for widget in self.walk_children(Painted):
            widget.turn_page(step)

    # The chat

    @property
    def chatting(self) -> bool:
        """Whether a line of chat is being typed. The screen's own keys are off meanwhile."""
        return self.chat is not None and self.chat.typing

    @property
    def chat_hints(self) -> tuple[KeyHint, ...]:
        return self.chat.hints if self.chat else ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("chat", "mute"):
            return self.chat is not None and self.chat.can_open
        return not self.chatting

    def action_chat(self) -> None:
        assert self.chat
        self.chat.open()

    def action_mute(self) -> None:
        assert self.chat
        self.start(self.chat.toggle_mute, group=REQUESTS)

    def on_chat_line_changed(self) -> None:
        self.fill()

    # From Textual

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.body()
        yield self.key_hints

    async def mount_composed_widgets(self, widgets: list[Widget]) -> None:
        """Leaves out the tooltip and the rack of toasts that Textual adds, since we show none."""
        ours = [widget for widget in widgets if not (widget.id or "").startswith("textual-")]
        await super().mount_composed_widgets(ours)

    def update_node_styles(self, animate: bool = True) -> None:
        """Our styles depend on classes alone. Textual would apply them anew at every resume."""
        if self.classes != self._styled_as:
            self._styled_as = self.classes
            super().update_node_styles(animate)

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """The first layout draws the whole screen, so no repaint is asked for before it."""
        repaint = repaint and self._shown
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def on_mount(self) -> None:
        self.fill()
        if self.context.banner:
            self.show_banner()

    def on_show(self) -> None:
        self._shown = True

    def on_resize(self, event: events.Resize) -> None:
        if is_too_small(event.size) and not self._too_small and self.is_attached:
            self._too_small = TooSmall(SMALLEST)
            self.mount(self._too_small)
        before, self._width = self._width, event.size.width
        if before != self._width and self.is_active:  # what `fill` gives may depend on the width
            self.redraw()

    def on_screen_resume(self) -> None:
        if self.is_active and self._finish_later:
            self._finish_later()
        elif self.is_active and self._was_covered:
            self.redraw()

    def on_screen_suspend(self) -> None:
        self._was_covered = True
        for menu in self.walk_children(Menu):
            menu.end_typing()
        self.context.type_in(None)
        self._forget_pictures()  # a hidden screen need not hold on to them

    def _forget_pictures(self) -> None:
        for widget in self.walk_children(Painted):
            widget.forget()


def stepped(values: Sequence[Value], current: object, step: int) -> Value:
    """The value so many places after `current`, going round from the last to the first."""
    index = next((i for i, value in enumerate(values) if value == current), 0)
    return values[(index + step) % len(values)]
