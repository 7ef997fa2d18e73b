"""The first screen on a server."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from ddd_tui.bus.lobby_view import RoomSummary
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.client.room import RoomClient
from ddd_tui.config.game import GameConfig
from ddd_tui.ui.context import context_of
from ddd_tui.ui.screens.base import REQUESTS
from ddd_tui.ui.screens.main_menu import MainMenuScreen, Opening
from ddd_tui.ui.screens.online.challenges import SessionBanners
from ddd_tui.ui.screens.online.linking import offer_link
from ddd_tui.ui.screens.online.lobby import LobbyScreen, find_opponent_item, night_items
from ddd_tui.ui.screens.online.member import MemberScreen, member_item
from ddd_tui.ui.screens.online.rooms import join_night, show_night, show_room
from ddd_tui.ui.screens.online.welcome import WelcomeScreen
from ddd_tui.ui.screens.settings import SettingsEntry, SettingsScreen
from ddd_tui.ui.services import Arrival, NightOpening, Online
from ddd_tui.ui.widgets.dice_banner import ALL_SIX
from ddd_tui.ui.widgets.menu import Item
from ddd_tui.ui.widgets.online.noticeboard import JOIN_KEY, Noticeboard
from ddd_tui.ui.widgets.painted import Pointed

_FOLLOWING = "following"


class OnlineMenuScreen(MainMenuScreen):
    """The main menu, with the ways to other people. Its games are played in the server's rooms."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding(JOIN_KEY, "join_waiting", id="menu.join")]

    def __init__(self, online: Online) -> None:
        # Somebody who has played here before may have been cut off: Enter should lead back in.
        super().__init__(was_playing=context_of(self).settings.welcomed)
        self._online = online
        self._noticeboard = Noticeboard(ALL_SIX)
        self.puzzle_scores = online.lobby.puzzle_scores

    def strip(self) -> Noticeboard:
        return self._noticeboard

    def on_mount(self) -> None:
        self.start(SessionBanners(self, self._online, self._show).follow)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.start(self._follow_club, _FOLLOWING, exclusive=True)

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, _FOLLOWING)

    def on_pointed(self, event: Pointed) -> None:
        if event.clicked and isinstance(event.target, RoomSummary):
            self._join(event.target.code)

    def action_join_waiting(self) -> None:
        if waiting := self._noticeboard.club.waiting:
            self._join(waiting[0].code)

    async def _follow_club(self) -> None:
        with suppress(ProblemError):  # the session has ended, and the app is about to
            async for club in self._online.lobby.club.views():
                before, self._noticeboard.club = self._noticeboard.club, club
                if club != before:
                    self.set_class(self._noticeboard.has_notices, "-notices")
                    self._noticeboard.repaint()
                if club.night != before.night:
                    self.fill()

    async def begin(self, opening: "Opening | None", warnings: Sequence[Problem]) -> None:
        if isinstance(opening, RoomClient):
            self._show(opening, warnings)
        elif isinstance(opening, Arrival) and opening.link:
            declined = partial(self._not_linked, opening.only_to_link)
            await offer_link(self, self._online.lobby, opening.link, declined)
        elif isinstance(opening, Arrival):
            self._welcome(opening, warnings)
        elif opening is NightOpening.NIGHT:
            await show_night(self.app, self._online, self.show_problems, None, warnings)
        else:
            await super().begin(opening, warnings)

    async def open_game(self, game: GameConfig | Saved, warnings: Sequence[Problem]) -> None:
        lobby = self._online.lobby
        room = await (lobby.open(game) if isinstance(game, GameConfig) else lobby.resume(game))
        self._show(room, warnings)

    def member_name(self) -> str:
        return self._online.lobby.me.name

    def tagline(self) -> str:
        me = self._online.lobby.me
        rated = "online.provisional" if me.provisional else "online.rated"
        key = "online.guest" if me.guest else rated if me.points else "online.known"
        return self.say(key, name=me.name, points=me.points)

    def items(self) -> list[Item]:
        say, items = self.say, super().items()
        lobby = Item("lobby", say("online.lobby"), say("online.lobby_about"), shortcut="l")
        after = 1 + [item.id for item in items].index("quick")
        ways = [*night_items(say, self._noticeboard.club.night), find_opponent_item(say), lobby]
        return [*items[:after], *ways, *items[after:]]

    @work(group=REQUESTS)
    async def action_find(self) -> None:
        try:
            self._show(await self._online.lobby.find_opponent())
        except ProblemError as error:
            self.show_problems(error.problem)

    @work(group=REQUESTS)
    async def action_night(self) -> None:
        await join_night(self.app, self._online, self.show_problems)

    def action_lobby(self) -> None:
        self.app.push_screen(LobbyScreen(self._online))

    def action_settings(self) -> None:
        entry = SettingsEntry(member_item, partial(MemberScreen, self._online))
        self.app.push_screen(SettingsScreen(entry))

    def _not_linked(self, only_to_link: bool, why: Problem | None) -> None:
        if only_to_link:
            self.app.exit()
        elif self._online.lobby.me.nameless:
            self._welcome(Arrival(), [why] if why else [])
        else:
            self.show_problems(why)

    def _welcome(self, arrival: Arrival, warnings: Sequence[Problem]) -> None:
        def named(_: None) -> None:
            if self._online.lobby.me.nameless:
                return
            if arrival.table:
                self._join(arrival.table)
            elif arrival.night:
                self.action_night()

        self.app.push_screen(WelcomeScreen(self._online, warnings, arrival), named)

    @work(group=REQUESTS)
    async def _join(self, code: str) -> None:
        try:
            self._show(await self._online.lobby.join(code))
        except ProblemError as error:
            self.show_problems(error.problem)

    def _show(self, room: RoomClient, warnings: Sequence[Problem] = ()) -> None:
        show_room(self.app, self._online, room, self.show_problems, warnings)
