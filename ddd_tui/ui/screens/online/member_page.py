"""What any member can see of another, and the way to challenge them."""

from contextlib import suppress
from typing import Any

from textual import work
from textual.app import App, ComposeResult

from ddd_tui.bus.club_view import MemberPage
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.online.rooms import show_room
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.online.member_sheet import MemberSheet, SeenMember


async def show_member(app: App[Any], online: Online, name: str) -> None:
    """Raises `ProblemError` if nobody has that name."""
    app.push_screen(MemberPageScreen(online, await online.lobby.club.member_page(name)))


class MemberPageScreen(BaseScreen[None]):
    """The cursor starts on the way back, so that Enter challenges nobody."""

    def __init__(self, online: Online, page: MemberPage) -> None:
        super().__init__()
        self._online = online
        self._member = SeenMember(page, own=page.name == online.lobby.me.name)
        self._menu = Menu(width=44)
        self._is_stale = False

    def body(self) -> ComposeResult:
        yield MemberSheet(self._member)
        yield self._menu

    def fill(self) -> None:
        say, (page, own) = self.say, self._member
        self.frame(page.name, CHOOSE, CONFIRM, GO_BACK)
        items = [Item("back", say("menu.back"))]
        if page.seconds_away is None and not own:
            about = say("challenge.about")
            items.append(Item("challenge", say("challenge.title"), about, shortcut="c"))
        self._menu.offer(items)

    def on_screen_suspend(self) -> None:
        self._is_stale = True

    def on_screen_resume(self) -> None:
        if self.is_active and self._is_stale:
            self._reload()

    @work(group=REQUESTS)
    async def _reload(self) -> None:
        """A game with them has changed the rating and the score."""
        with suppress(ProblemError):  # they have gone, or have another name
            page = await self._online.lobby.club.member_page(self._member.page.name)
            self._member = self._member._replace(page=page)
            self.query_one(MemberSheet).show(self._member)
            self.fill()

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id == "challenge":
            self._challenge()
        else:
            self.finish(None)

    @work(group=REQUESTS)
    async def _challenge(self) -> None:
        try:
            room = await self._online.lobby.club.challenge(self._member.page.name)
        except ProblemError as error:
            self._tell(error.problem)
        else:
            self._menu.action_move(-1)
            show_room(self.app, self._online, room, self._tell)

    def _tell(self, problem: Problem) -> None:
        self._menu.add_problem(self.context.describe(problem))
