"""What has happened since the member was last here."""

from collections.abc import Iterator

from ddd_tui.bus.slow_view import Ended, Ending, MemberNews
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Choices, Item, Lineup, Phrase
from ddd_tui.pages.club.notices import Notices
from ddd_tui.pages.page import Back, Go, Open, Page
from ddd_tui.pages.slow_games import challenge_item, turns_item
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text.club import coming_night, night_about
from ddd_tui.text.night import title
from ddd_tui.text.slow import ending


class ArrivalPage(Page):
    """Each line leads to what it tells of. The lobby tells news once, so it is kept here."""

    address = "/news"

    def __init__(self, user: User, given: MemberNews | None = None) -> None:
        super().__init__(user)
        self._news, self._notices = given, Notices(user)
        self._open_challenges: set[str] = set()

    async def load(self) -> None:
        club = self.user.lobby.club
        if self._news is None and self.user.lobby.connected.is_set():
            self._news = await club.read_news()
        self._open_challenges = {each.code for each in (await club.slow_games()).challenges}
        await self._notices.club.load()

    def view(self) -> PageView:
        say, moves = self.say, self.user.lobby.me.agenda.moves
        items = (*[turns_item(self.user)._replace(badge=())] * bool(moves), *self._items())
        on = Item("menu", say("news.on"), spoken=say("news.on"))
        return PageView(say("news.title"), (Lineup(), Choices((*items, on))), back=say("do.menu"))

    async def act(self, action: Action) -> Go:
        if action.id == "slow":
            return Open("/slow", action="next")
        link = next((item.link for item in self._items() if item.id == action.id), "")
        return Open(link) if link else Back()

    def _items(self) -> Iterator[Item]:
        say, news = self.say, self._news or MemberNews()
        waiting = (each for each in news.challenges if each.code in self._open_challenges)
        yield from (challenge_item(say, each) for each in waiting)
        yield from (self._ended(number, each) for number, each in enumerate(news.ended))
        for game in news.talk:
            label = say("news.talk", names=", ".join(game.against), count=game.unread)
            yield Item(f"talk:{game.code}", label, link=address_of("slow", game.code))
        if news.chat:
            yield Item("chat", say("news.chat", count=news.chat), link="/chat")
        if night := self._notices.club.now.night:
            about, when = night_about(say, night), Phrase(coming_night(say, night), "good", True)
            yield Item("night", title(say, night), about, (when,), link="/night", spoken=about)

    def _ended(self, number: int, ended: Ended) -> Item:
        label, link = ending(self.say, ended), "/slow"
        if ended.record_id:
            link = address_of("podium", ended.record_id)
        item = Item(f"ended:{number}", label, label, link=link)
        if (change := ended.rating_change) is None:
            return item
        badge = Phrase(f"{change:+}", "good" if ended.how is Ending.WON else "dim")
        about = f"{label} {self.say('news.rating', change=badge.text)}"
        return item._replace(about=about, badge=(badge,), spoken=about)
