"""The Textual app: it shows one player's pages, at home or on a server."""

import asyncio
from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events, work
from textual.binding import Binding, BindingType
from textual.css.stylesheet import Stylesheet
from textual.errors import NoWidget
from textual.widget import Widget

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.pages.navigator import Navigator
from ddd_tui.pages.view import Action, Layout, Notice
from ddd_tui.ui import internals
from ddd_tui.ui.context import AppContext
from ddd_tui.ui.display import Display
from ddd_tui.ui.input.held_keys import HeldKeys
from ddd_tui.ui.input.stray_clicks import StrayClicks
from ddd_tui.ui.screens.base import PageScreen
from ddd_tui.ui.sizes import is_too_small
from ddd_tui.ui.widgets.painted import Painted
from ddd_tui.ui.widgets.too_small import LINE_MODE_KEY

if TYPE_CHECKING:
    from ddd_tui.ui.banners import Banners

_CONFIRMING = ("enter", "space")
_URGENT = ("ctrl+c", "ctrl+z", "ctrl+l")
_CHALLENGE_KEYS = {"+": "accept", "-": "decline"}
_LONGEST_QUEUE = 1000


_SCREENS = {
    Layout.SHEET: "blocks:SheetScreen",
    Layout.COLUMNS: "blocks:ColumnsScreen",
    Layout.BOARD: "board:BoardScreen",
}
"""Each is built when it is first needed, and its module loaded."""


class DerbyApp(internals.BaseApp, inherit_bindings=False):
    """Has one lasting screen for each layout, and gives it the view of the navigator's page.

    Input is obeyed in order, each event once the one before has had its effect. Textual's own way
    would let keys that arrive together overtake one another. Only the app's bindings do not wait.
    """

    CSS = Path(__file__).with_name("app.tcss").read_text(encoding="utf-8")
    TITLE = "Dice Domino Derby"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True, id="app.quit"),
        Binding("ctrl+z", "suspend_process", priority=True, id="app.suspend"),
        Binding("ctrl+l", "repaint", priority=True, id="app.repaint"),
    ]

    def __init__(self, navigator: Navigator, display: Display) -> None:
        """The navigator has been started."""
        # Widgets paint in colours that already suit the terminal, so Textual must not convert them.
        super().__init__(driver_class=display.driver_class, ansi_color=True)
        internals.pass_colours_through(self)
        self.stylesheet = _shared_stylesheet(tuple(self.get_css_variables().items()))
        self.navigator = navigator
        self._stale = asyncio.Event()
        self.context = AppContext(self, navigator.user, display)
        self.input = asyncio.Queue[events.Event](_LONGEST_QUEUE)
        self.wants_line_mode = False
        """Whether it ended because the player, in a window too small, chose the line mode."""
        self._screens: dict[Layout, PageScreen] = {}
        self._showing = asyncio.Lock()
        self._banners: Banners | None = None
        self._held, self._clicks = HeldKeys(), StrayClicks()
        self._question_shown: object = None
        self._hovered: object = None
        self._pressed: Widget | None = None

    @property
    def page_screen(self) -> PageScreen:
        assert isinstance(self.screen, PageScreen)
        return self.screen

    def get_default_screen(self) -> PageScreen:
        return self._screen_for(self.navigator.page.view().layout)

    async def on_mount(self) -> None:
        if news := self.navigator.news:
            from ddd_tui.ui.banners import Banners

            self._banners = Banners(news, self.context, self.outdate)
        self.navigator.changed.listener = self.outdate
        await self.refill()
        self._obey_input()
        self._follow_page()
        self._exit_with_navigator()

    def on_unmount(self) -> None:
        self.navigator.changed.listener = None
        if self._banners:
            self._banners.close()

    def on_resize(self) -> None:
        self._stale.set()

    def warn(self, problem: Problem) -> None:
        """Show a problem for a few seconds, over whatever is on the screen."""
        if self.is_running and self.screen_stack and self.screen.is_attached:
            self.page_screen.flash(Notice((self.context.say.problem(problem),)))

    def save_screenshot(self, *args: Any, **kwargs: Any) -> str:
        """Refused: for a remote player, Textual would write the file on the server."""
        raise ProblemError("refused.not_here")

    def action_repaint(self) -> None:
        self.refresh()

    def action_line_mode(self) -> None:
        self.wants_line_mode = True
        self.exit()

    # From the pages

    async def act(self, action: Action) -> None:
        await self.navigator.act(action._replace(question=self._question_shown))
        await self.show_page()

    async def refill(self) -> None:
        self.outdate()
        await self.show_page()

    def outdate(self) -> None:
        self._stale.set()

    async def show_page(self) -> None:
        """Bring the screen up to date, if anything has changed."""
        async with self._showing:
            is_stale, navigator = self._stale.is_set(), self.navigator
            self._stale.clear()
            if not (is_stale and self.is_running) or navigator.ended:
                return
            screen = self.page_screen
            self.context.banner = self._banners.current() if self._banners else None
            if navigator.moving:  # which may take a while, and then the banner says why
                await screen.fill()
                return
            page = navigator.page
            view, self._question_shown = page.view(), navigator.question
            if self.context.follow_settings():
                screen.redraw()
            if (wanted := self._screen_for(view.layout)) is screen:
                await screen.show(page, view)
                return
            with self.batch_update():
                screen.clear()
                await self._bring_up(wanted)
                await wanted.show(page, view)

    def _screen_for(self, layout: Layout) -> PageScreen:
        if layout not in self._screens:
            self._screens[layout] = resolve_name(f"ddd_tui.ui.screens.{_SCREENS[layout]}")()
            self.install_screen(self._screens[layout], layout.name)
        return self._screens[layout]

    async def _bring_up(self, screen: PageScreen) -> None:
        """The first screen is the app's default, and lies under whichever other is shown."""
        if len(self.screen_stack) > 1:
            await self.pop_screen()
        if screen is not self.screen:
            await self.push_screen(screen)

    @work()
    async def _follow_page(self) -> None:
        while await self._stale.wait():
            await self.show_page()

    @work()
    async def _exit_with_navigator(self) -> None:
        await self.navigator.until_ended()
        self.exit()

    # From the player

    async def on_event(self, event: events.Event) -> None:
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if not is_input or getattr(event, "key", None) in _URGENT:
            await super().on_event(event)
            return
        with suppress(asyncio.QueueFull):
            self.input.put_nowait(event)

    @work()
    async def _obey_input(self) -> None:
        while True:
            event = await self.input.get()
            await self.navigator.settled()
            await self.show_page()
            if isinstance(event, events.Key):
                await self._press(event)
            elif isinstance(event, events.MouseEvent):
                await self._use_mouse(event)
            elif isinstance(event, events.Paste):
                await self.page_screen.paste(event.text)
            self.input.task_done()

    async def _press(self, event: events.Key) -> None:
        key, screen, news = event.key.lower(), self.page_screen, self.navigator.news  # Caps Lock
        if self._held.is_held(key, event.time) and key in _CONFIRMING:
            return
        if is_too_small(self.size):
            if key == LINE_MODE_KEY and not screen.field:
                self.action_line_mode()
        elif event.character in _CHALLENGE_KEYS and news and news.challenger and not screen.field:
            await self.act(Action(_CHALLENGE_KEYS[event.character]))
        else:
            await screen.press(key, event.character if event.is_printable else None)

    async def _use_mouse(self, event: events.MouseEvent) -> None:
        screen = self.page_screen
        if not (self.size.contains(*event.screen_offset) and self.context.settings.mouse):
            return
        if isinstance(event, events.MouseDown | events.MouseUp):
            question = (self.navigator.question, screen.question)
            if not self._clicks.is_stray(event, question, screen.asked_at):
                await self._click(event)
        elif is_too_small(self.size):
            return
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            await screen.roll_wheel(1 if isinstance(event, events.MouseScrollDown) else -1)
        elif (under := self._under(event))[1] != self._hovered:
            widget, self._hovered = under
            if self._hovered is not None:
                await screen.point(widget, self._hovered, clicked=False)

    async def _click(self, event: events.MouseDown | events.MouseUp) -> None:
        if isinstance(event, events.MouseDown):
            await self.screen.wait_for_refresh()  # it is aimed at what will be there by then
            self._pressed = self._under(event)[0] if event.button == 1 else None
            return
        (widget, target), pressed, self._pressed = self._under(event), self._pressed, None
        if widget is pressed and not is_too_small(self.size):
            await self.page_screen.point(widget, target, clicked=True)
        elif widget is pressed and target == LINE_MODE_KEY:
            self.action_line_mode()

    def _under(self, event: events.MouseEvent) -> tuple[Widget, object]:
        """The widget under the mouse, and the target that it has there."""
        try:
            widget, region = self.screen.get_widget_at(*event.screen_offset)
        except NoWidget:
            return self.screen, None
        x, y = event.screen_offset - region.offset
        return widget, widget.canvas.target_at(x, y) if isinstance(widget, Painted) else None


@cache
def _shared_stylesheet(variables: tuple[tuple[str, str], ...]) -> Stylesheet:
    """One for all the apps of a process, so that a server parses its CSS only once."""
    return Stylesheet(variables=dict(variables))
