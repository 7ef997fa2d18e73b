"""A list of members, from which each one's page is opened."""

from collections.abc import Sequence

from textual import work
from textual.app import ComposeResult

from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.ui.drawing.text import Line
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.online.member_page import show_member
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.menu import Item, Menu


class PeopleScreen(BaseScreen[None]):
    """Lists these names, each with its badge, and takes any other that is typed."""

    def __init__(self, online: Online, people: Sequence[tuple[str, Line]]) -> None:
        super().__init__()
        self._online, self._people = online, people
        self._menu = Menu(longest_text=LONGEST_NAME + 1)

    def body(self) -> ComposeResult:
        yield self._menu

    def fill(self) -> None:
        say = self.say
        self.frame(say("lobby.members"), CHOOSE, CONFIRM, GO_BACK)
        about = say("lobby.members_about")
        by_name = Item("name", say("lobby.by_name"), about, text="", opens=True)
        listed = (Item(f":{name}", name, about, badge=badge) for name, badge in self._people)
        self._menu.offer([by_name, *listed])

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self._open(event.text or event.id.removeprefix(":"))

    @work(group=REQUESTS, description="open a member's page")
    async def _open(self, name: str) -> None:
        try:
            await show_member(self.app, self._online, name)
        except ProblemError as error:
            self._menu.add_problem(self.context.describe(error.problem))
