"""The best players of the server."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.lobby_client import LobbyClient
from ddd_tui.bus.problems import ProblemError
from ddd_tui.ui.screens.base import GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.online.leaderboard_table import LeaderboardState, LeaderboardTable


class LeaderboardScreen(BaseScreen[None]):
    """Asks the lobby for its leaderboard once, and shows it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "leave", id="leaders.leave")]

    def __init__(self, lobby: LobbyClient) -> None:
        super().__init__()
        self._lobby = lobby

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield LeaderboardTable()

    def on_mount(self) -> None:
        self._load()

    def fill(self) -> None:
        self.frame(self.say("lobby.leaders"), GO_BACK)

    @work(group=REQUESTS)
    async def _load(self) -> None:
        me = self._lobby.me
        footnote = self.say("leaders.guest" if me.guest else "leaders.how")
        try:
            rows = await self._lobby.leaderboard()
        except ProblemError as error:
            rows, footnote = (), self.context.describe(error.problem)
        self.query_one(LeaderboardTable).show(LeaderboardState(rows, me.name, footnote))
