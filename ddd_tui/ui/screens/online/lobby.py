"""The lobby: things to do, open tables, games to watch, and who is here."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.club_view import ClubNews
from ddd_tui.bus.lobby_view import LobbyView, Presence, RoomSummary
from ddd_tui.bus.night_view import NightSummary
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.client.room import RoomClient
from ddd_tui.config.address import LONGEST_INVITATION, code_in
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.text import Translator
from ddd_tui.text.club import coming_night, night_about
from ddd_tui.text.lineup import translated_bot_name
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.screens.base import CONFIRM, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.online.club_chat import ClubChatScreen
from ddd_tui.ui.screens.online.history import PastNightsScreen, ResultsScreen
from ddd_tui.ui.screens.online.leaderboard import LeaderboardScreen
from ddd_tui.ui.screens.online.member_page import show_member
from ddd_tui.ui.screens.online.open_table import OpenTableScreen, TableChoice
from ddd_tui.ui.screens.online.people import PeopleScreen
from ddd_tui.ui.screens.online.rooms import join_night, show_room
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.group import Group
from ddd_tui.ui.widgets.menu import Item, Menu, group
from ddd_tui.ui.widgets.online.chat_log import ChatLog
from ddd_tui.ui.widgets.online.lobby_menu import LobbyMenu
from ddd_tui.ui.widgets.online.who_is_here import PeopleHere, WhoIsHere, listed
from ddd_tui.ui.widgets.painted import Pointed

_MOST_LISTED = 40
_FOLLOWING = "following"


def find_opponent_item(say: Translator) -> Item:
    return Item("find", say("online.find"), say("online.find_about"), shortcut="f")


def night_items(say: Translator, night: NightSummary | None) -> list[Item]:
    """One for a night that is planned or going on."""
    if not night:
        return []
    badge = (Span(coming_night(say, night), "good bold"), Span(" "))
    return [Item("night", say("night.title"), night_about(say, night), badge=badge, shortcut="k")]


class LobbyScreen(BaseScreen[None]):
    """Follows the lobby while it is in view, and leads to its rooms."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("w", "people", id="lobby.people")]

    def __init__(self, online: Online) -> None:
        super().__init__()
        self._online = online
        self._lobby = online.lobby
        self._view = LobbyView()
        self._news = ClubNews()
        self._night: NightSummary | None = None
        self._said = ChatLog(empty="lobby.chat_empty")
        self._loading = True
        self._menu = LobbyMenu(longest_text=LONGEST_NAME)

    @property
    def busy(self) -> bool:
        return self._loading

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield Group(self._menu, Group(self._said, WhoIsHere(), id="company"), id="lobby")

    def fill(self) -> None:
        people = (KeyHint("w", "people", "w"),) if self.context.tapping else ()
        self.frame(
            self.say("online.lobby"), KeyHint("up_down", "choose"), CONFIRM, *people, GO_BACK
        )
        self._menu.offer(self._items())
        self.query_one(WhoIsHere).show(self._people)
        self._said.show(() if self.context.settings.muted else self._news.chat)

    def action_people(self) -> None:
        self.app.push_screen(PeopleScreen(self._online, listed(self.say, self._people)))

    def action_leaders(self) -> None:
        self.app.push_screen(LeaderboardScreen(self._online))

    def action_talk(self) -> None:
        self.app.push_screen(ClubChatScreen(self._lobby))

    def action_results(self) -> None:
        self.app.push_screen(ResultsScreen(self._lobby.club, self._news.results))

    def action_nights(self) -> None:
        self._ask(self._show_nights)

    def on_pointed(self, event: Pointed) -> None:
        if event.clicked and isinstance(event.target, Presence):
            self._ask(partial(show_member, self.app, self._online, event.target.name))

    async def _show_nights(self) -> None:
        club = self._lobby.club
        self.app.push_screen(PastNightsScreen(club, await club.past_nights(), self._lobby.me.name))

    @property
    def _people(self) -> PeopleHere:
        return PeopleHere(self._view.people, self._lobby.me.name, self._view.online)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._loading = True
            self._follow()
            self.start(self._follow_news, _FOLLOWING)
            self.start(self._follow_night, _FOLLOWING)

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, _FOLLOWING)

    async def on_menu_chosen(self, event: Menu.Chosen) -> None:
        match event.id.split(":"):
            case ["find"]:
                self._enter(self._lobby.find_opponent)
            case ["night"]:
                self._ask(partial(join_night, self.app, self._online, self._tell))
            case ["host"]:
                self.app.push_screen(OpenTableScreen(self._lobby.me), self._open_table)
            case ["leaders" | "people" | "talk" | "results" | "nights"]:
                await self.run_action(event.id)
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

    async def _follow_news(self) -> None:
        with suppress(ProblemError):  # `_follow` tells it
            async for news in self._lobby.club.news():
                self._news = news
                self.fill()

    async def _follow_night(self) -> None:
        with suppress(ProblemError):  # `_follow` tells it
            async for club in self._lobby.club.views():
                if club.night != self._night:
                    self._night = club.night
                    self.fill()

    @work(group=REQUESTS, description="ask the lobby")
    async def _ask(self, request: Callable[[], Awaitable[None]]) -> None:
        try:
            await request()
        except ProblemError as error:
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
            *night_items(say, self._night),
            find_opponent_item(say),
            Item("host", say("lobby.host"), say("lobby.host_about"), shortcut="o"),
            code._replace(longest=LONGEST_INVITATION),
            Item("people", say("lobby.members"), say("lobby.members_about"), shortcut="w"),
            Item("talk", say("lobby.chat"), self._last_said(), shortcut="c"),
            group(
                "history",
                say("lobby.history"),
                Item("leaders", say("lobby.leaders"), say("lobby.leaders_about"), shortcut="l"),
                Item("results", say("lobby.results"), say("lobby.results_about"), shortcut="r"),
                Item("nights", say("lobby.past_nights"), say("lobby.past_about"), shortcut="n"),
            ),
            Item("name", say("lobby.name"), say("lobby.name_about"), text=name, opens=True),
            *self._section("open", [table for table in tables if not table.playing]),
            *self._section("watch", [table for table in tables if table.playing]),
        ]

    def _last_said(self) -> str:
        chat = () if self.context.settings.muted else self._news.chat
        return f"{chat[-1].name}: {chat[-1].text}" if chat else self.say("lobby.chat_about")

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
        names = names or say("lobby.empty_table")
        if self.context.small:
            names = say("tap.watch" if full else "tap.sit", names=names)
        return Item(f"{section}:{table.code}", names, about, badge=tuple(facts))
