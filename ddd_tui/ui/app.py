"""The app: one player's screens, at home or on a server."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from textual import events, work
from textual.binding import Binding, BindingType
from textual.css.stylesheet import Stylesheet
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.config.game import GameConfig
from ddd_tui.config.settings import Settings
from ddd_tui.ui import internals
from ddd_tui.ui.context import AppContext
from ddd_tui.ui.display import Display
from ddd_tui.ui.input.held_keys import HeldKeys
from ddd_tui.ui.input.pointer import Pointer, TouchChanged
from ddd_tui.ui.input.queue import InputQueue
from ddd_tui.ui.input.stray_clicks import StrayClicks
from ddd_tui.ui.screens.base import REQUESTS, BaseScreen
from ddd_tui.ui.screens.main_menu import MainMenuScreen, Opening
from ddd_tui.ui.screens.messages import LessonInstead, PlayInstead
from ddd_tui.ui.services import NightOpening, Online, Services
from ddd_tui.ui.sizes import is_too_small
from ddd_tui.ui.widgets.bars import KeyHints
from ddd_tui.ui.widgets.notice import Notice
from ddd_tui.ui.widgets.too_small import LINE_MODE_KEY, TooSmall

_CONFIRMING = ("enter", "space")
_URGENT = ("ctrl+c", "ctrl+z", "ctrl+l")


class DerbyApp(internals.BaseApp, inherit_bindings=False):
    """Shows the menu, with `opening` in front of it if one is given.

    The first screen shows the `warnings`. Input is obeyed in order: each event waits until the
    one before has had its effect, and only the app's own keys do not wait.
    """

    CSS = Path(__file__).with_name("app.tcss").read_text(encoding="utf-8")
    TITLE = "Dice Domino Derby"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True, id="app.quit"),
        Binding("ctrl+z", "suspend_process", priority=True, id="app.suspend"),
        Binding("ctrl+l", "repaint", priority=True, id="app.repaint"),
    ]

    def __init__(
        self,
        services: Services,
        settings: Settings,
        display: Display,
        opening: "Opening | None" = None,
        warnings: Sequence[Problem] = (),
    ) -> None:
        self.input = InputQueue(self._is_ready_for_input, super().post_message)
        # Widgets paint in colours that already suit the terminal, so Textual must not convert them.
        super().__init__(driver_class=display.driver_class, ansi_color=True)
        internals.pass_colours_through(self)
        self.stylesheet = _shared_stylesheet(tuple(self.get_css_variables().items()))
        self.context = AppContext(self, services, settings, display)
        self.wants_line_mode = False
        """Whether it ended because the player, in a window too small, chose the line mode."""
        self._games = services.games
        self._opening = opening
        self._warnings = warnings
        self._held = HeldKeys()
        self._clicks = StrayClicks()
        self._pointer = Pointer()

    @property
    def menu(self) -> MainMenuScreen:
        menu = self.screen_stack[0]
        assert isinstance(menu, MainMenuScreen)
        return menu

    def get_default_screen(self) -> BaseScreen[None]:
        if isinstance(self._games, Online) and self._opening is NightOpening.PROJECTOR:
            from ddd_tui.ui.screens.online.projector import ProjectorScreen

            return ProjectorScreen(self._games)
        if isinstance(self._games, Online):
            from ddd_tui.ui.screens.online.menu import OnlineMenuScreen

            return OnlineMenuScreen(self._games)
        from ddd_tui.ui.screens.home.menu import HomeMenuScreen

        return HomeMenuScreen(self._games)

    async def on_mount(self) -> None:
        if self._opening is not NightOpening.PROJECTOR:
            await self.menu.begin(self._opening, self._warnings)
        self.input.open()

    def on_unmount(self) -> None:
        self.input.close()

    def warn(self, problem: Problem) -> None:
        """Show a problem for a few seconds, over whatever is on the screen."""
        is_open = self.is_running and self.screen_stack and self.screen.is_attached
        if is_open and not self.screen.query(Notice):
            self.screen.mount(Notice(self.context.describe(problem)))

    def save_screenshot(self, *args: Any, **kwargs: Any) -> str:
        """Refused: for a remote player, Textual would write the file on the server."""
        raise ProblemError("refused.not_here")

    def action_repaint(self) -> None:
        self.refresh()

    def on_too_small_line_mode_chosen(self) -> None:
        self.wants_line_mode = True
        self.exit()

    def on_game_began(self) -> None:
        self.menu.note_game()

    def on_play_instead(self, event: PlayInstead) -> None:
        self._play_instead(event.game)

    def on_lesson_instead(self, event: LessonInstead) -> None:
        with self.batch_update():
            self.menu.close_those_above()
            self.menu.action_ladder(event.rung)

    @work(group=REQUESTS)
    async def _play_instead(self, game: GameConfig | Saved) -> None:
        with self.batch_update():  # so that the screens in between are not seen
            self.menu.close_those_above()
            await self.menu.play(game)

    # Input

    def post_message(self, message: Message) -> bool:
        """Input from the driver comes in here, and waits for its turn."""
        is_input = isinstance(message, events.InputEvent | events.Paste)
        if not is_input or message.is_forwarded or getattr(message, "key", None) in _URGENT:
            return super().post_message(message)
        if isinstance(message, events.Key):
            message.key = message.key.lower()  # for Caps Lock; a text field reads `character`
        assert isinstance(message, events.Event)
        for event in self._pointer.sift(message):
            self.input.put(event)
        return True

    def on_touch_changed(self, event: TouchChanged) -> None:
        self.context.touch = event.touch and self.context.settings.mouse
        if isinstance(self.screen, BaseScreen) and not self.context.small:
            self.screen.redraw()

    def on_key_hints_clicked(self, event: KeyHints.Clicked) -> None:
        self.input.put_first(events.Key(event.key, None))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and self._takes_line_mode(event):
            self.on_too_small_line_mode_chosen()
        elif isinstance(event, events.Key) and (answer := self._banners_key(event)):
            answer()
        elif not (isinstance(event, events.InputEvent) and self._is_unmeant(event)):
            await super().on_event(event)

    def _banners_key(self, event: events.Key) -> Callable[[], object] | None:
        banner = self.context.banner
        if not (banner and banner.keys and self.is_running) or event.is_forwarded:
            return None
        unseen = isinstance(self.focused, Input) or is_too_small(self.size)
        return None if unseen else banner.keys.get(event.character or "")

    def _takes_line_mode(self, event: events.Key) -> bool:
        """Not while typing: a phone's keyboard may be what has made the window too small."""
        typing = self.context.typing_in is not None
        return event.key == LINE_MODE_KEY and is_too_small(self.size) and not typing

    def _is_ready_for_input(self) -> bool:
        """Whether no message is on its way, no screen is being built and no request is open."""
        screens = self.screen_stack
        if not screens or any(worker.group == REQUESTS for worker in self.workers):
            return False
        *covered, top = screens
        assert isinstance(top, BaseScreen)
        # A covered screen may have yet to hear what the one above it was dismissed with.
        has_messages = any(node.message_queue_size for node in (self, *covered))
        return not (has_messages or top.busy) and _is_at_rest(top)

    def _is_unmeant(self, event: events.InputEvent) -> bool:
        """Input that must not reach a screen: late, blind, switched off, or repeated."""
        if not self.is_running:  # a closing app may have no screen left
            return True
        if event.is_forwarded:
            return False
        blind = is_too_small(self.size)
        if isinstance(event, events.MouseDown | events.MouseUp):
            assert isinstance(self.screen, BaseScreen)
            if self._clicks.is_stray(event, self.screen.question, self.screen.asked_at):
                return True
            blind = blind and not self.screen.query(TooSmall)  # which takes all clicks
        if isinstance(event, events.MouseEvent):
            inside = self.size.contains(event.x, event.y)  # Textual would drop the focus
            return blind or not (inside and self.context.settings.mouse)
        if not isinstance(event, events.Key) or event.key in _URGENT:
            return False
        held = self._held.is_held(event.key, event.time)
        return blind or (held and event.key in _CONFIRMING)


def _is_at_rest(widget: Widget) -> bool:
    """Whether a widget and all within it are mounted, and have no message to handle."""
    at_rest = widget.is_mounted and not widget.message_queue_size
    return at_rest and all(map(_is_at_rest, widget.children))


@cache
def _shared_stylesheet(variables: tuple[tuple[str, str], ...]) -> Stylesheet:
    """One for all the apps of a process, so that a server parses its CSS only once."""
    return Stylesheet(variables=dict(variables))
