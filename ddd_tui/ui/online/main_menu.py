"""The first screen on a server."""

from textual import getters

from ddd_tui.ui.online.base import ClubApp
from ddd_tui.ui.online.lobby import LobbyScreen, find_opponent
from ddd_tui.ui.screens.main_menu import MainMenu
from ddd_tui.ui.widgets.menu import Item
from ddd_tui.ui.widgets.parade import Title


class OnlineMenu(MainMenu):
    app = getters.app(ClubApp)

    def on_mount(self) -> None:
        # Somebody who has played here before may have been cut off: Enter should lead back in.
        self._was_playing = self.app.settings.welcomed

    def fill(self) -> None:
        super().fill()
        person = self.app.club.person
        key = (
            "online.guest" if person.guest else "online.rated" if person.points else "online.known"
        )
        self.query_one(Title).show(self.say(key, name=person.name, points=person.points))

    def items(self) -> list[Item]:
        say, items = self.say, super().items()
        lobby = Item("lobby", say("online.lobby"), say("online.lobby_about"), shortcut="l")
        after = 1 + [item.id for item in items].index("quick")
        return [*items[:after], find_opponent(say), lobby, *items[after:]]

    async def action_find(self) -> None:
        if not self.app.go(self.app.club.seek):
            await self.play(None)  # which shows why not

    def action_lobby(self) -> None:
        self.app.push_screen(LobbyScreen())
