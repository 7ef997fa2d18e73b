"""The rated players of the server, the best first."""

from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.lobby_view import LeaderboardPage
from ddd_tui.bus.problems import ProblemError
from ddd_tui.ui.drawing.text import Span, rating_text
from ddd_tui.ui.screens.base import GO_BACK, NEXT, PREVIOUS, REQUESTS, BaseScreen
from ddd_tui.ui.screens.online.people import PeopleScreen
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.online.leaderboard_table import LeaderboardState, LeaderboardTable


class LeaderboardScreen(BaseScreen[None]):
    """Scrolls through the leaderboard, and asks the lobby for the page that is to be shown."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "rows(-1)", id="leaders.up"),
        Binding("down", "rows(1)", id="leaders.down"),
        Binding("pageup,left", "pages(-1)", id="leaders.previous_page"),
        Binding("pagedown,right", "pages(1)", id="leaders.next_page"),
        Binding("home", "end(-1)", id="leaders.first"),
        Binding("end", "end(1)", id="leaders.last"),
        Binding("w", "members", id="leaders.members"),
        Binding("enter", "leave", id="leaders.leave"),
    ]

    def __init__(self, online: Online) -> None:
        super().__init__()
        self._online, self._lobby = online, online.lobby
        self._table = LeaderboardTable()
        self._page = LeaderboardPage()

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield self._table

    def on_mount(self) -> None:
        self._load(0)

    def fill(self) -> None:
        keys = (KeyHint("up_down", "scroll"), KeyHint("left_right", "page"))
        hints = (PREVIOUS, NEXT) if self.context.tapping else keys
        paging = hints if self._page.total > self._table.capacity else ()
        self.frame(self.say("lobby.leaders"), *paging, KeyHint("w", "member", "w"), GO_BACK)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self.fill)

    def action_members(self) -> None:
        """Those who are in sight, to open the page of one."""
        rows = self._page.rows[: self._table.capacity]
        people = [(r.name, (Span(rating_text(r.points, r.provisional), "dim"),)) for r in rows]
        self.app.push_screen(PeopleScreen(self._online, people))

    def on_mouse_scroll_up(self) -> None:
        self.action_rows(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_rows(1)

    def action_rows(self, step: int) -> None:
        page = self._page
        self._load(max(min(page.skipped + step, page.total - self._table.capacity), 0))

    def action_pages(self, step: int) -> None:
        self.action_rows(step * self._table.capacity)

    def action_end(self, step: int) -> None:
        self.action_rows(step * self._page.total)

    @work(group=REQUESTS)
    async def _load(self, skip: int) -> None:
        footnote = self.say("leaders.guest" if self._lobby.me.guest else "leaders.how")
        try:
            self._page = await self._lobby.leaderboard(skip)
        except ProblemError as error:
            footnote = self.context.describe(error.problem)
        self._table.show(LeaderboardState(self._page, footnote))
        self.fill()
