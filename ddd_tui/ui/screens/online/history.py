"""What has happened in the club: recent results, and past nights."""

from collections.abc import Sequence
from datetime import datetime
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.club_view import RecentResult
from ddd_tui.bus.night_view import NightStandings, NightSummary
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved
from ddd_tui.client.club import ClubClient
from ddd_tui.text import club, night
from ddd_tui.text.lineup import translated_bot_name
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.coach.replay import ReplayPolicy
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.widgets.group import Group
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.night.card import NightCard, OwnNight, final_words
from ddd_tui.ui.widgets.night.standings_table import RankedPlayers, StandingsTable

_MOST_NAMES = 2


class _ListScreen(BaseScreen[None]):
    """Choosing a line calls `open_item` with its id, and a refusal is shown under the list."""

    def __init__(self, client: ClubClient) -> None:
        super().__init__()
        self._club = client
        self._menu = Menu(width=72)

    def body(self) -> ComposeResult:
        yield self._menu

    def offer(self, title: str, items: list[Item]) -> None:
        self.frame(title, CHOOSE, CONFIRM, GO_BACK)
        self._menu.offer(items or [Item("", self.say("lobby.no_watch"), enabled=False)])

    async def open_item(self, id_: str) -> None:
        raise NotImplementedError

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self._open(event.id)

    @work(group=REQUESTS)
    async def _open(self, id_: str) -> None:
        try:
            await self.open_item(id_)
        except ProblemError as error:
            self._menu.add_problem(self.context.describe(error.problem))


class ResultsScreen(_ListScreen):
    """Each game opens as a replay."""

    def __init__(self, client: ClubClient, results: Sequence[RecentResult]) -> None:
        super().__init__(client)
        self._results = results

    def fill(self) -> None:
        self.offer(self.say("lobby.results"), list(map(self._item, self._results)))

    async def open_item(self, id_: str) -> None:
        saved = Saved("", await self._club.record(id_), datetime.now())
        self.app.push_screen(GameScreen(ReplayPolicy(saved)))

    def _item(self, result: RecentResult) -> Item:
        say = self.say
        first = sorted(result.names, key=lambda name: name != result.winner)
        names = [translated_bot_name(say, name) for name in first]
        label = ", ".join(names[:_MOST_NAMES])
        if result.winner and len(names) > 1:
            label = say("lobby.beat", winner=names[0], loser=names[1])
        more = f" +{len(names) - _MOST_NAMES}" * (len(names) > _MOST_NAMES)
        about = f"{', '.join(names)}: {club.result_words(say, result)}"
        when = () if self.context.small else (Span(club.ago(say, result.seconds_ago), "dim"),)
        return Item(result.record_id, label + more, about, badge=when)


class PastNightsScreen(_ListScreen):
    def __init__(self, client: ClubClient, nights: Sequence[NightSummary], me: str) -> None:
        super().__init__(client)
        self._nights, self._me = nights, me

    def fill(self) -> None:
        self.offer(self.say("lobby.past_nights"), list(map(self._item, self._nights)))

    async def open_item(self, id_: str) -> None:
        self.app.push_screen(FinalStandingsScreen(await self._club.standings(int(id_)), self._me))

    def _item(self, past: NightSummary) -> Item:
        day = (Span(past.starts.partition(" ")[0], "dim"),)
        about = club.past_night_words(self.say, past)
        return Item(str(past.id), night.title(self.say, past), about, badge=day)


class FinalStandingsScreen(BaseScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "leave", id="standings.leave"),
        Binding("up,left", "read(-1)", id="standings.previous"),
        Binding("down,right", "read(1)", id="standings.next"),
    ]

    def __init__(self, standings: NightStandings, me: str) -> None:
        super().__init__("-night")
        self._standings, self._me = standings, me

    def body(self) -> ComposeResult:
        table = StandingsTable(RankedPlayers(self._standings.rows, self._me))
        yield Group(NightCard(), table, id="night")

    def fill(self) -> None:
        say, standings = self.say, self._standings
        self.frame(night.title(say, standings.night), GO_BACK)
        words = (*final_words(say, standings), Span(standings.night.starts, "dim"))
        self.query_one(NightCard).show(OwnNight(standings, None, "", words))
