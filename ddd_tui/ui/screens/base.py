"""What every screen has: a title bar, key hints, and widgets that are mounted when first needed."""

import asyncio
from collections.abc import Iterable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, cast
from weakref import WeakKeyDictionary

from textual import events
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import AwaitMount, Widget

from ddd_tui.engine.notation import printable
from ddd_tui.pages.page import Page
from ddd_tui.pages.view import BACK, Action, Notice, PageView
from ddd_tui.text import Translator
from ddd_tui.ui.context import context_of
from ddd_tui.ui.drawing.pages import PageTurn
from ddd_tui.ui.drawing.text import Line
from ddd_tui.ui.keys import KeyHint, offer_for
from ddd_tui.ui.sizes import SMALLEST, classes_for, is_too_small
from ddd_tui.ui.widgets.bars import KeyHints, TitleBar
from ddd_tui.ui.widgets.notice_bar import NoticeBar
from ddd_tui.ui.widgets.painted import Painted

if TYPE_CHECKING:
    from ddd_tui.ui.widgets.online.chat_line import ChatLine
    from ddd_tui.ui.widgets.text_field import TextField

CHAT_LINE = "online.chat_line:ChatLine"
_TOO_SMALL = "too_small:TooSmall"
_TYPING = (KeyHint("enter", "send", "enter"), KeyHint("esc", "cancel", "escape"))


class PageScreen(Screen[None], inherit_bindings=False):
    """Shows whichever page has its layout. A subclass writes `fill`, and `place` for its widgets.

    The app awaits `press`, `point`, `paste` and `roll_wheel` for each input in turn.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", id="page.leave"),
        Binding("pageup", "read(-1)", id="page.read_back"),
        Binding("pagedown", "read(1)", id="page.read_on"),
    ]
    BLANK = True  # its widgets cover all of it

    asked_at: float | None = None
    """When a question came up that one click can answer. It takes a moment to be seen."""

    def __init__(self) -> None:
        super().__init__(classes=classes_for(self.app.size))
        self.context = context_of(self)
        self.title_bar, self.key_hints = TitleBar(()), KeyHints()
        self.page: Page | None = None
        self.view = PageView("", ())
        self.in_use: dict[str, Painted[Any]] = {}
        """By `module:Class` within `widgets`."""
        self._mounted: dict[str, Painted[Any]] = {}
        self._used: object = None
        self._painted_for: object = None
        self._composed = asyncio.Event()

    @property
    def say(self) -> Translator:
        return self.context.say

    @property
    def question(self) -> object:
        """Changes when the screen itself asks something else, though its page does not."""
        return None

    @property
    def chat(self) -> "ChatLine | None":
        return cast("ChatLine | None", self.in_use.get(CHAT_LINE))

    @property
    def field(self) -> "TextField | None":
        """The one that takes what is typed."""
        return self.chat.field if self.chat else None

    async def fill(self) -> None:
        """Give the widgets what `view` has for them, after a call of `use`."""
        raise NotImplementedError

    def place(self, name: str, widget: Widget) -> AwaitMount:
        """Mount a widget where it belongs."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self._composed.set()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # they follow from the classes, which `use` has seen to

    # From the app

    async def show(self, page: Page, view: PageView) -> None:
        await self._composed.wait()
        if page is not self.page:
            self._let_go()
        self.page, self.view = page, view
        if self.app.size != self._painted_for:
            self._painted_for = self.app.size
            self.redraw()
        await self.fill()

    def clear(self) -> None:
        """Another screen takes over. A hidden one holds on to no page, and to no picture."""
        self._let_go()
        self.page, self.view = None, PageView("", ())
        for widget in self.walk_children(Painted):
            widget.forget()

    def redraw(self) -> None:
        """Paint from scratch, since the theme, the language or the window has changed."""
        for widget in self.walk_children(Painted):
            widget.forget()
        if self.is_current:
            self.refresh()

    def flash(self, notice: Notice) -> None:
        """For a few seconds, over whatever is there."""
        for earlier in self.query(NoticeBar):
            earlier.remove()
        self.mount(NoticeBar(notice))

    async def press(self, key: str, character: str | None) -> None:
        if field := self.field:
            await self._press_in(field, key, character)
        elif not await self.obey_first(key) and not await self._run_binding(key):
            await self.obey(key, character)

    async def paste(self, text: str) -> None:
        if field := self.field:
            await field.enter(printable(text))
            await self.typed()

    async def point(self, widget: Widget, target: object, *, clicked: bool) -> None:
        if not (clicked and isinstance(widget, Painted)):
            return
        if isinstance(target, PageTurn):
            widget.turn_page(target.step)
        elif isinstance(target, KeyHint) and target.key:
            await self.press(target.key, None)
        elif isinstance(target, Action):
            await self.context.act(target)

    async def roll_wheel(self, step: int) -> None:
        await self.press("down" if step > 0 else "up", None)

    # For a subclass

    async def obey_first(self, key: str) -> bool:
        """Obey a key before any binding does, and say whether it was one. Here: an offer's."""
        offer = offer_for(key, self.view.offers)
        if offer and offer.id == "say":
            if offer.label and self.chat:
                await self.chat.open()
                await self.context.refill()
        elif offer:
            if offer.copies:
                self.context.display.copy(self.app, offer.copies)
            await self.context.act(Action(offer.id))
        return offer is not None

    async def obey(self, key: str, character: str | None) -> None:
        """A key that has no binding."""

    async def typed(self) -> None:
        """The field's text may have changed."""
        if self.chat and self.chat.field:
            self.chat.repaint()

    async def use(self, names: Iterable[str], *classes: str) -> None:
        """Have these widgets in sight and no others, with these classes for `app.tcss`."""
        size, banner = self.app.size, self.context.banner
        wanted = (*names, *[_TOO_SMALL] * is_too_small(size))
        classes = (*classes_for(size).split(), *classes)
        classes += ("-banner",) * bool(banner and "-logo" in classes)
        if (wanted, classes) != self._used:
            self._used = (wanted, classes)
            with self.app.batch_update():
                await self._use(wanted, classes)
        if _TOO_SMALL in wanted:
            self.in_use[_TOO_SMALL].show(SMALLEST)

    def frame(self, title: Line, hints: tuple[KeyHint, ...]) -> None:
        """Fill the title bar and the key hints."""
        self.title_bar.show_under(self.context.banner, title)
        if self.chat and self.chat.field:  # on a small screen, the chat has buttons of its own
            hints = () if self.context.small else _TYPING
        self.key_hints.show(hints)

    def news_of(self, page: Page) -> Notice | None:
        """The page's notice, once. If the page has called the player, the bell rings."""
        notice, calls = _TOLD.get(page, (None, 0))
        _TOLD[page] = (page.notice, page.calls)
        if page.calls > calls and self.context.settings.bell:
            self.app.bell()
        return None if page.notice is notice else page.notice

    async def action_leave(self) -> None:
        await self.context.act(Action(BACK))

    def action_read(self, step: int) -> None:
        """Turn the page of any text that has no room."""
        for widget in self.walk_children(Painted):
            widget.turn_page(step)

    async def _use(self, wanted: tuple[str, ...], classes: tuple[str, ...]) -> None:
        for name, widget in self._mounted.items():
            widget.set_class(name not in wanted, "-unused", update=False)
            if name not in wanted:
                widget.reset()
        if self.classes == set(classes):
            self.update_node_styles(animate=False)
        else:
            self.set_classes(classes)
        for name in wanted:
            if name not in self._mounted:
                widget = self._mounted[name] = resolve_name(f"ddd_tui.ui.widgets.{name}")()
                await (self.mount(widget) if name == _TOO_SMALL else self.place(name, widget))
        self.in_use = {name: self._mounted[name] for name in wanted}
        self.redraw()
        self.refresh(layout=True)

    def _let_go(self) -> None:
        for widget in self.in_use.values():
            widget.reset()

    async def _press_in(self, field: "TextField", key: str, character: str | None) -> None:
        chat = self.chat if self.chat and self.chat.field else None
        await field.enter(character or "")
        if chat and key in ("enter", "escape"):
            text = chat.close()
            await self.context.refill()
            if key == "enter" and text.strip():
                await self.context.act(Action("say", text))
        elif not character:
            await self._run_binding(key, only=field if chat else None)
        await self.typed()

    async def _run_binding(self, key: str, only: DOMNode | None = None) -> bool:
        active = self.active_bindings.get(key)
        if not active or (only and active.node is not only):
            return False
        return await self.app.run_action(active.binding.action, active.node)


_TOLD = WeakKeyDictionary[Page, tuple[Notice | None, int]]()
"""What has been shown of each page's notices and calls, on whichever screen."""
