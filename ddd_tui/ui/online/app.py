"""The app of somebody who plays on a server."""

from pathlib import Path
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.screen import Screen

from ddd_tui.bus.club import Club, Visit
from ddd_tui.bus.link import Link
from ddd_tui.bus.problems import Problem
from ddd_tui.ui.look.terminal import Terminal
from ddd_tui.ui.online.base import Address, ClubApp
from ddd_tui.ui.online.main_menu import OnlineMenu
from ddd_tui.ui.online.notice import Notice
from ddd_tui.ui.online.table import TableScreen
from ddd_tui.ui.online.talk import TalkLine
from ddd_tui.ui.online.waiting_room import WaitingRoom
from ddd_tui.ui.services import Services
from ddd_tui.ui.widgets.menu import Menu

_HERE = Path(__file__).parent


class OnlineApp(ClubApp):
    """If the club has a visit already, it is shown at once, with the menu behind it."""

    CSS_PATH = [_HERE.parent / "app.tcss", _HERE / "online.tcss"]  # noqa: RUF012
    # With priority, so that the letters typed straight after `t` already go to the chat.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "talk", priority=True, id="online.talk"),
        Binding("m", "mute", priority=True, id="online.mute"),
    ]

    def __init__(
        self,
        services: Services,
        terminal: Terminal,
        club: Club,
        address: Address,
        driver: type[Driver] | None = None,
    ) -> None:
        super().__init__(services, terminal, driver=driver)
        self.club = club
        self.address = address

    def get_default_screen(self) -> Screen[Any]:
        return OnlineMenu()

    async def on_mount(self) -> None:
        if self.club.visit:
            self.push_screen(self.screen_for(self.club.visit))

    def game_screen(self, link: Link) -> Screen[str | None]:
        assert self.club.visit, "the lobby's links come with a visit"
        return TableScreen(self.club.visit, link)

    def screen_for(self, visit: Visit) -> Screen[str | None]:
        return TableScreen(visit, visit.link) if visit.link else WaitingRoom(visit)

    def warn(self, problem: Problem) -> None:
        """For a few seconds, over whatever is on the screen."""
        if self.is_running and self.screen_stack and not self.screen.query(Notice):
            self.screen.mount(Notice(self.say.problem(problem)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("talk", "mute"):
            return True
        item = self.focused.current if isinstance(self.focused, Menu) else None
        in_field = item is not None and item.text is not None
        return not in_field and any(line.can_open for line in self.screen.query(TalkLine))

    def action_talk(self) -> None:
        self.screen.query_one(TalkLine).open()

    async def action_mute(self) -> None:
        await self.change_settings(muted=not self.settings.muted)
        self.screen.query_one(TalkLine).announce()
