"""Opening a table: the choices of a new game, with seats left open and terms for joining."""

from collections.abc import Callable
from dataclasses import replace

from textual import getters

from ddd_tui.bus.rooms import Terms
from ddd_tui.config.game import GameConfig
from ddd_tui.engine import Player
from ddd_tui.ui.online.base import ClubApp
from ddd_tui.ui.online.room_sheet import open_teams
from ddd_tui.ui.screens.new_game import NewGameScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.parade import Parade

_AS_AT_HOME = ("players", "colours", "length", "target")


class OpenTableScreen(NewGameScreen):
    """One level serves for the phantoms, and for the seats that nobody takes."""

    app = getters.app(ClubApp)

    def __init__(self, opened: Callable[[GameConfig, Terms], None]) -> None:
        super().__init__()
        self._opened = opened
        self._terms = Terms()

    def fill(self) -> None:
        super().fill()
        names = [self.app.club.person.name, *[""] * (self.draft.players - 1)]
        self.query_one(Parade).show(open_teams(self.say, self._config(), names))

    def frame(self, title: str, *hints: KeyHint) -> None:
        super().frame(self.say("lobby.host"), *hints)

    def items(self) -> list[Item]:
        say, terms, level = self.say, self._terms, self.draft.phantoms
        access = "private" if terms.private else "public"
        rating = "rated" if terms.rated else "friendly"
        items = [
            Item("start", say("host.start"), say("host.start_about")),
            *(item for item in super().items() if item.id in _AS_AT_HOME),
            Item("phantoms", say("host.bots"), say("host.bots_about"), say(f"level.{level}")),
            Item("private", say("host.access"), say(f"host.{access}_about"), say(f"host.{access}")),
        ]
        if self.app.club.person.guest:
            return items
        about = say(f"host.{rating}_about")
        return [*items, Item("rated", say("host.rating"), about, say(f"host.{rating}"))]

    def on_menu_stepped(self, event: Menu.Stepped) -> None:
        if event.id in Terms._fields:
            event.prevent_default()
            self._terms = self._terms._replace(**{event.id: not getattr(self._terms, event.id)})
            self.fill()

    async def on_menu_chosen(self, event: Menu.Chosen) -> None:
        event.prevent_default()
        if self.is_active:
            self.finish(None)
            self._opened(self._config(), self._terms)

    def _config(self) -> GameConfig:
        config = self.draft.config()
        return replace(config, players=(Player(self.draft.phantoms),) * len(config.players))
