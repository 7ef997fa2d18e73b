"""The lobby: things to do, open tables, games to watch, and who is here."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.lobby_view import LobbyView, RoomSummary
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_client import RoomClient
from ddd_tui.config.address import LONGEST_INVITATION, code_in
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.text import Translator
from ddd_tui.text.lineup import translated_bot_name
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.screens.base import CONFIRM, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.online.leaderboard import LeaderboardScreen
from ddd_tui.ui.screens.online.open_table import OpenTableScreen, TableChoice
from ddd_tui.ui.screens.online.people import PeopleScreen
from ddd_tui.ui.screens.online.rooms import show_room
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.group import Group
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.online.lobby_menu import LobbyMenu
from ddd_tui.ui.widgets.online.who_is_here import PeopleHere, WhoIsHere

_MOST_LISTED = 40
_FOLLOWING = "following"


def find_opponent_item(say: Translator) -> Item:
    return Item("find", say("online.find"), say("online.find_about"), shortcut="f")


class LobbyScreen(BaseScreen[None]):
    """Follows the lobby while it is in view, and leads to its rooms."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("w", "people", id="lobby.people")]

    def __init__(self, online: Online) -> None:
        super().__init__()
        self._online = online
        self._lobby = online.lobby
        self._view = LobbyView()
        self._loading = True
        self._menu = LobbyMenu(longest_text=LONGEST_NAME)

    @property
    def busy(self) -> bool:
        return self._loading

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield Group(self._menu, WhoIsHere(), id="lobby")

    def fill(self) -> None:
        people = (KeyHint("w", "people", "w"),) if self.context.tapping else ()
        self.frame(
            self.say("online.lobby"), KeyHint("up_down", "choose"), CONFIRM, *people, GO_BACK
        )
        self._menu.offer(self._items())
        self.query_one(WhoIsHere).show(self._people)

    def action_people(self) -> None:
        self.app.push_screen(PeopleScreen(self._people))

    @property
    def _people(self) -> PeopleHere:
        return PeopleHere(self._view.people, self._lobby.me.name)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._loading = True
            self._follow()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, _FOLLOWING)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        match event.id.split(":"):
            case ["find"]:
                self._enter(self._lobby.find_opponent)
            case ["host"]:
                self.app.push_screen(OpenTableScreen(self._lobby.me), self._open_table)
            case ["leaders"]:
                self.app.push_screen(LeaderboardScreen(self._lobby))
            case ["name"] if event.text != self._lobby.me.name:  # else Enter was to begin typing
                self._rename(event.text)
            case ["code"] if code := code_in(event.text):
                self._enter(partial(self._lobby.join, code))
            case [_, code]:
                self._enter(partial(self._lobby.join, code))

    @work(group=_FOLLOWING, exclusive=True)
    async def _follow(self) -> None:
        try:
            async for view in self._lobby.lobby_views():
                self._view, self._loading = view, False
                self.fill()
        except ProblemError as error:
            self._loading = False
            self._tell(error.problem)

    def _open_table(self, choice: TableChoice | None) -> None:
        if choice:
            self._enter(partial(self._lobby.open_table, *choice))

    @work(group=REQUESTS, description="enter a room")
    async def _enter(self, request: Callable[[], Awaitable[RoomClient]]) -> None:
        try:
            room = await request()
        except ProblemError as error:
            self._tell(error.problem)
        else:
            self._menu.forget_typing()
            show_room(self.app, self._online, room, self._tell)

    @work(group=REQUESTS)
    async def _rename(self, name: str) -> None:
        try:
            await self._lobby.rename(name)
        except ProblemError as error:
            self._tell(error.problem)
        else:
            self._menu.forget_typing("name")
            self._menu.action_move(-1)
            self.fill()

    def _tell(self, problem: Problem) -> None:
        self._menu.add_problem(self.context.describe(problem))

    def _items(self) -> list[Item]:
        say, name, tables = self.say, self._lobby.me.name, self._view.tables
        code = Item("code", say("lobby.code"), say("lobby.code_about"), text="", opens=True)
        return [
            find_opponent_item(say),
            Item("host", say("lobby.host"), say("lobby.host_about"), shortcut="o"),
            code._replace(longest=LONGEST_INVITATION),
            Item("leaders", say("lobby.leaders"), say("lobby.leaders_about"), shortcut="l"),
            Item("name", say("lobby.name"), say("lobby.name_about"), text=name, opens=True),
            *self._section("open", [table for table in tables if not table.playing]),
            *self._section("watch", [table for table in tables if table.playing]),
        ]

    def _section(self, section: str, tables: list[RoomSummary]) -> list[Item]:
        rows = [self._row(section, table) for table in tables[:_MOST_LISTED]]
        none = Item(f"{section}:", self.say(f"lobby.no_{section}"), enabled=False)
        if self.context.small:  # its cards have no titles over them
            title = self.say(f"lobby.title_{section}")
            none = none._replace(label=title, badge=(Span(none.label, "dim"),))
        return rows or [none]

    def _row(self, section: str, table: RoomSummary) -> Item:
        say, facts = self.say, []
        if table.rated:
            facts.append(Span(f"{say('table.rated')}  ", "accent"))
        if not table.playing:
            facts.append(Span(say("lobby.seats", taken=len(table.names), seats=table.seats), "dim"))
        elif table.watchers:
            facts.append(Span(say("table.watchers", count=table.watchers), "dim"))
        full = table.playing or len(table.names) == table.seats
        key = "lobby.watch_about" if full else "lobby.sit_about"
        if self.context.tapping:
            key = "tap.watch_about" if full else "tap.sit_about"
        about = say(key, seats=table.seats, length=table.length)
        names = ", ".join(translated_bot_name(say, name) for name in table.names)
        if self.context.small:
            names = say("tap.watch" if full else "tap.sit", names=names)
        return Item(f"{section}:{table.code}", names, about, badge=tuple(facts))
