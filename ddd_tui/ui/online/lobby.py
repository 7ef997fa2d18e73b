"""The lobby: things to do, open tables, games to watch, and who is here."""

from collections.abc import Callable

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal

from ddd_tui.bus.club import Visit
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.rooms import Listed, Overview, Terms
from ddd_tui.config.game import LONGEST_NAME, GameConfig
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.online.base import ClubPage
from ddd_tui.ui.online.leaderboard import LeaderboardScreen
from ddd_tui.ui.online.lobby_widgets import Crowd, Directory, WhoIsHere
from ddd_tui.ui.online.open_table import OpenTableScreen
from ddd_tui.ui.screens.page import GO_BACK
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.parade import ALL_SIX, Parade

_MOST_LISTED = 40


def find_opponent(say: Translator) -> Item:
    return Item("find", say("online.find"), say("online.find_about"), shortcut="f")


class LobbyScreen(ClubPage[None]):
    def __init__(self) -> None:
        super().__init__()
        self._overview = Overview()
        self._typed = {"code": "", "name": self.app.club.person.name}

    def body(self) -> ComposeResult:
        yield Parade()
        with Horizontal():
            yield Directory(longest_text=LONGEST_NAME)
            yield WhoIsHere()

    def fill(self) -> None:
        hints = (KeyHint("up_down", "choose"), KeyHint("enter", "confirm", "enter"), GO_BACK)
        self.frame(self.say("online.lobby"), *hints)
        self.query_one(Parade).show(ALL_SIX)
        self.query_one(Directory).offer(self._items(), problem=self.app.take_problems())
        self.query_one(WhoIsHere).show(Crowd(self._overview.people, self.app.club.person.name))

    def on_screen_resume(self) -> None:
        self._keep_up()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)

    def on_menu_typed(self, event: Menu.Typed) -> None:
        self._typed[event.id] = event.text

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if not self.is_active:
            return
        club = self.app.club
        match event.id.split(":"):
            case ["find"]:
                self._go(club.seek)
            case ["host"]:
                self.app.push_screen(OpenTableScreen(self._host))
            case ["leaders"]:
                self.app.push_screen(LeaderboardScreen())
            case ["name"]:
                self._rename()
            case ["code"] if code := self._typed["code"].strip():
                self._go(lambda: club.join(code))
            case [_, code]:
                self._go(lambda: club.join(code))

    @work(exclusive=True)
    async def _keep_up(self) -> None:
        async for overview in self.app.club.overviews():
            self._overview = overview
            self.fill()

    def _go(self, enter: Callable[[], Visit]) -> None:
        if self.app.go(enter):
            self._typed = {"code": "", "name": self.app.club.person.name}
        else:
            self.fill()

    def _host(self, config: GameConfig, terms: Terms) -> None:
        self._go(lambda: self.app.club.host(config, terms))

    def _rename(self) -> None:
        try:
            self.app.club.rename(self._typed["name"])
        except ProblemError as error:
            self.app.problems.append(error.problem)
        else:
            self._typed["name"] = self.app.club.person.name
            self.query_one(Directory).action_move(-1)
        self.fill()

    def _items(self) -> list[Item]:
        say = self.say
        code, name = (
            Item(id_, say(f"lobby.{id_}"), say(f"lobby.{id_}_about"), text=text, opens=True)
            for id_, text in self._typed.items()
        )
        return [
            find_opponent(say),
            Item("host", say("lobby.host"), say("lobby.host_about"), shortcut="o"),
            code,
            Item("leaders", say("lobby.leaders"), say("lobby.leaders_about"), shortcut="l"),
            name,
            *self._section("open", [t for t in self._overview.tables if not t.playing]),
            *self._section("watch", [t for t in self._overview.tables if t.playing]),
        ]

    def _section(self, section: str, tables: list[Listed]) -> list[Item]:
        rows = [self._row(section, table) for table in tables[:_MOST_LISTED]]
        return rows or [Item(f"{section}:", self.say(f"lobby.no_{section}"), enabled=False)]

    def _row(self, section: str, table: Listed) -> Item:
        say, facts = self.say, []
        if table.rated:
            facts.append(Span(f"{say('table.rated')}  ", "accent"))
        if not table.playing:
            facts.append(Span(say("lobby.seats", taken=len(table.names), seats=table.seats), "dim"))
        elif table.watchers:
            facts.append(Span(say("table.watchers", count=table.watchers), "dim"))
        full = table.playing or len(table.names) == table.seats
        key = "lobby.watch_about" if full else "lobby.sit_about"
        about = say(key, seats=table.seats, length=table.length)
        return Item(f"{section}:{table.code}", ", ".join(table.names), about, badge=tuple(facts))
