"""What has happened in the club: recent results, a member's games, and past nights."""

from collections.abc import Iterable
from math import ceil

from ddd_tui.bus.club_view import RecentResult
from ddd_tui.bus.night_view import NightStandings, NightSummary
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.club import Night, ScoreTable
from ddd_tui.pages.blocks.common import Choices, Item, Offer, Phrase
from ddd_tui.pages.page import Go, Open, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Layout, PageView
from ddd_tui.runtime.streams import current
from ddd_tui.text import Translator, club, night
from ddd_tui.text.lineup import translated_bot_name

_MOST_NAMES = 2


def _listed(say: Translator, items: Iterable[Item]) -> Choices:
    if listed := tuple(items):
        return Choices(listed)
    return Choices((Item("none", say("lobby.no_watch"), enabled=False),), empty=True)


class ResultsPage(Page):
    address = "/results"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._results: tuple[RecentResult, ...] = ()

    async def load(self) -> None:
        self._results = (await current(self.user.lobby.club.news())).results

    def view(self) -> PageView:
        return PageView(
            self.say("lobby.results"), (_listed(self.say, map(self._item, self._results)),)
        )

    async def act(self, action: Action) -> Go:
        return Open(address_of(action.id, action.text))

    def _item(self, result: RecentResult) -> Item:
        say = self.say
        first = sorted(result.names, key=lambda name: name != result.winner)
        names = [translated_bot_name(say, name) for name in first]
        label = ", ".join(names[:_MOST_NAMES])
        if result.winner and len(names) > 1:
            label = say("lobby.beat", winner=names[0], loser=names[1])
        label += f" +{len(names) - _MOST_NAMES}" * (len(names) > _MOST_NAMES)
        about = f"{', '.join(names)}: {club.result_words(say, result)}"
        also = (
            Offer("game", say("do.open"), say("lobby.replay")),
            Offer("review", say("do.review"), say("line.review")),
            Offer("record", "", say("line.read_record")),
        )
        when = (Phrase(club.ago(say, result.seconds_ago), "dim"),)
        return Item(
            result.record_id,
            label,
            about,
            when,
            also=also,
            link=address_of("game", result.record_id),
            spoken=about,
        )


class MemberGamesPage(ResultsPage):
    def __init__(self, user: User, name: str) -> None:
        super().__init__(user)
        self.address, self._name = address_of("member", name, "games"), name
        self._next: int | None = 0

    async def load(self) -> None:
        if not self._results:
            await self._load_more()

    def view(self) -> PageView:
        say = self.say
        more = [Item("more", say("line.more"))] * (self._next is not None)
        choices = _listed(say, [*map(self._item, self._results), *more])
        return PageView(say("member_page.games_of", name=self._name), (choices,))

    async def act(self, action: Action) -> Go:
        if action.id != "more":
            return await super().act(action)
        await self._load_more()
        return None

    async def _load_more(self) -> None:
        found = await self.user.lobby.club.member_games(self._name, self._next or 0)
        results = {each.record_id: each for each in (*self._results, *found.results)}
        self._results, self._next = tuple(results.values()), found.next


class NightsPage(Page):
    address = "/nights"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._nights: tuple[NightSummary, ...] = ()

    async def load(self) -> None:
        self._nights = await self.user.lobby.club.past_nights()

    def view(self) -> PageView:
        choices = _listed(self.say, map(self._item, self._nights))
        return PageView(self.say("lobby.past_nights"), (choices,))

    async def act(self, action: Action) -> Go:
        return Open(f"/nights/{action.id}")

    def _item(self, past: NightSummary) -> Item:
        title, about = night.title(self.say, past), club.past_night_words(self.say, past)
        day = (Phrase(self.say.time(past.starts)[:10], "dim"),)
        return Item(
            str(past.id),
            title,
            about,
            day,
            link=f"/nights/{past.id}",
            spoken=f"{past.starts}, {title}: {about}",
        )


class PastNightPage(Page):
    """A night's standings as they were when it was opened. It needs no session."""

    _standings: NightStandings

    def __init__(self, user: User, which: str) -> None:
        super().__init__(user)
        self.address = f"/nights/{which}"
        self._id = int(which) if which.isdecimal() else None

    async def load(self) -> None:
        self._standings = await self.user.lobby.club.standings(self._id)

    def view(self) -> PageView:
        say, standings = self.say, self._standings
        prizes = (Phrase(line, "accent") for line in night.prizes(say, standings))
        words = (*prizes, Phrase(say.time(standings.night.starts), "dim"))
        card = Night(standings, words, words, seconds_left=ceil(standings.night.seconds_left))
        blocks = (card, ScoreTable(standings.rows, self.user.lobby.me.name))
        return PageView(night.title(say, standings.night), blocks, layout=Layout.COLUMNS, ends=True)
