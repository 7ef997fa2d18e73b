"""The rated players of the server, the best first."""

from ddd_tui.bus.lobby_view import LeaderboardPage
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.club import Leaders
from ddd_tui.pages.blocks.common import Lineup, Offer
from ddd_tui.pages.page import Go, Open, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView


class LeadersPage(Page):
    address = "/leaders"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._page = LeaderboardPage()

    async def load(self) -> None:
        self._page = await self.user.lobby.leaderboard(self._page.skipped)

    def view(self) -> PageView:
        say = self.say
        footnote = say("leaders.guest" if self.user.lobby.me.guest else "leaders.how")
        members = Offer("member") if self.user.in_browser else Offer("members", say("do.member"))
        offers = (Offer("rows"), members)
        return PageView(say("lobby.leaders"), (Lineup(), Leaders(self._page, footnote)), offers)

    async def act(self, action: Action) -> Go:
        if action.id == "member":
            return Open(address_of("member", action.text))
        if action.id == "members":
            return Open("/members", self._page.rows)
        self._page = await self.user.lobby.leaderboard(min(action.number, self._page.total))
        return None
