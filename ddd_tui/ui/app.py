"""The app: one player's screens, from the menu on."""

from typing import Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.screen import Screen
from textual.types import CSSPathType

from ddd_tui.bus.link import Link
from ddd_tui.bus.protocols import Saved
from ddd_tui.config.game import GameConfig
from ddd_tui.ui import internals
from ddd_tui.ui.base import PlayerApp
from ddd_tui.ui.look.terminal import Terminal
from ddd_tui.ui.play.held import HeldKeys
from ddd_tui.ui.screens.main_menu import MainMenu
from ddd_tui.ui.services import Services
from ddd_tui.ui.widgets.bars import SMALLEST

_CONFIRMING = ("enter", "space")


class DerbyApp(PlayerApp, inherit_bindings=False):
    """A `game` or a `replay`, if given, is opened at once, with the menu behind it."""

    CSS_PATH: ClassVar[CSSPathType] = "app.tcss"
    TITLE = "Dice Domino Derby"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True, id="app.quit")
    ]
    HORIZONTAL_BREAKPOINTS = [  # noqa: RUF012
        (0, "-too-narrow"),
        (SMALLEST.width, "-narrow"),
        (118, "-wide"),
        (160, "-vast"),
    ]
    VERTICAL_BREAKPOINTS = [  # noqa: RUF012
        (0, "-too-low"),
        (SMALLEST.height, "-low"),
        (40, "-tall"),
        (54, "-towering"),
    ]

    def __init__(
        self,
        services: Services,
        terminal: Terminal,
        game: GameConfig | Saved | None = None,
        driver: type[Driver] | None = None,
        replay: Saved | None = None,
    ) -> None:
        super().__init__(services, terminal, driver)
        internals.pass_colours_through(self)
        self._game = game
        self._replay = replay
        self._held = HeldKeys()

    def get_default_screen(self) -> Screen[Any]:
        return MainMenu()

    def game_screen(self, link: Link) -> Screen[str | None]:
        from ddd_tui.ui.screens.game import GameScreen  # not needed for the first frame

        return GameScreen(link)

    async def on_mount(self) -> None:
        if self._game and isinstance(self.screen, MainMenu):
            await self.screen.play(self._game)
        elif self._replay:
            from ddd_tui.ui.coach.replay import ReplayScreen

            self.push_screen(ReplayScreen(self._replay))

    async def change_settings(self, **changes: Any) -> None:
        await super().change_settings(**changes)
        if "mouse" in changes:
            internals.report_mouse(self, self.settings.mouse)

    async def on_event(self, event: events.Event) -> None:
        if not (isinstance(event, events.InputEvent) and self._is_unmeant(event)):
            await super().on_event(event)

    def _is_unmeant(self, event: events.InputEvent) -> bool:
        """Input that must not reach a screen: blind, switched off, or from a key held down."""
        if event.is_forwarded:
            return False
        hidden = self.size.width < SMALLEST.width or self.size.height < SMALLEST.height
        if not isinstance(event, events.Key):
            return hidden or not self.settings.mouse
        held = self._held.is_held(event.key, event.time)
        return (hidden and event.key != "ctrl+c") or (held and event.key in _CONFIRMING)
