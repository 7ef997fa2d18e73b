"""The rated players of the server, the best first."""

from ddd_tui.bus.lobby_view import RECENT_DAYS, LeaderboardPage
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.club import Leaders
from ddd_tui.pages.blocks.common import Lineup, Offer
from ddd_tui.pages.page import Go, Open, Page, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView


class LeadersPage(Page):
    def __init__(self, user: User, recent: str = "") -> None:
        super().__init__(user)
        self.address, self._recent = address_of("leaders", recent), bool(recent)
        self._page = LeaderboardPage()

    async def load(self) -> None:
        self._page = await self.user.lobby.leaderboard(self._page.skipped, recent=self._recent)

    def view(self) -> PageView:
        say = self.say
        footnote = say("leaders.guest" if self.user.lobby.me.guest else "leaders.how")
        members = Offer("member") if self.user.in_browser else Offer("members", say("do.member"))
        other = say("leaders.all_time" if self._recent else "leaders.recent", count=RECENT_DAYS)
        offers = (Offer("rows"), members, Offer("period", other))
        title = say("leaders.recent_title" if self._recent else "lobby.leaders", count=RECENT_DAYS)
        return PageView(title, (Lineup(), Leaders(self._page, footnote)), offers)

    async def act(self, action: Action) -> Go:
        if action.id == "member":
            return Open(address_of("member", action.text))
        if action.id == "members":
            return Open("/members", self._page.rows)
        if action.id == "period":
            return Replace("/leaders" if self._recent else "/leaders/recent")
        skip = min(action.number, self._page.total)
        self._page = await self.user.lobby.leaderboard(skip, recent=self._recent)
        return None
