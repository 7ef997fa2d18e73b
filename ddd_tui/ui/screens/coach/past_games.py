"""The list of past games, from which each can be replayed, reviewed or continued."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import Saved, SavedGames
from ddd_tui.bus.view import View
from ddd_tui.engine.extras import is_helped
from ddd_tui.text.narrator import Narrator
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.drawing.text import Span, fit
from ddd_tui.ui.screens.base import CHOOSE, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.coach.replay import ReplayPolicy
from ddd_tui.ui.screens.coach.review import ReviewScreen
from ddd_tui.ui.screens.coach.your_record import RecordScreen
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.screens.messages import PlayInstead
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu


class PastGamesScreen(BaseScreen[None]):
    """Lists the library's games, the newest first, under the way to the player's record."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "review", id="past.review"),
        Binding("c", "continue", id="past.continue"),
    ]

    _games: list[Saved] | None = None

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield Menu(width=76)

    def on_mount(self) -> None:
        self._load()

    def fill(self) -> None:
        say = self.say
        replay, review = KeyHint("enter", "replay", "enter"), KeyHint("v", "review", "v")
        self.frame(say("menu.past"), CHOOSE, replay, review, GO_BACK)
        if self._games is None:
            return
        items = [self._item(index, game) for index, game in enumerate(self._games)]
        first = Item("record", say("record.title"), say("record.about"))
        items = (
            [first, *items] if items else [Item("none", say("past.none"), say("past.none_about"))]
        )
        menu = self.query_one(Menu)
        menu.offer(items, None if menu.current else "0")

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if game := self._current():
            self.app.push_screen(GameScreen(ReplayPolicy(game)))
        elif self._games:
            self.app.push_screen(RecordScreen(self._games))
        else:
            self.action_leave()

    def action_review(self) -> None:
        if game := self._current():
            self.app.push_screen(ReviewScreen(game))

    def action_continue(self) -> None:
        if (game := self._current()) and not game.record.position.finished:
            self.post_message(PlayInstead(game))

    def _current(self) -> Saved | None:
        item = self.query_one(Menu).current
        return self._games[int(item.id)] if self._games and item and item.id.isdigit() else None

    def _item(self, index: int, game: Saved) -> Item:
        say, record = self.say, game.record
        position = record.position
        seats = game.seats
        narrator = Narrator(say, View.of(record), seats)
        names = ", ".join(map(narrator.short_name, range(record.seating.players)))
        who = (
            names
            if record.seating.players == 2
            else say("record.players", count=record.seating.players)
        )
        if not position.finished:
            result = Span(say("past.unfinished"), "dim")
        elif position.winner is None:
            result = Span(say("past.nobody"), "dim")
        else:
            text = fit(narrator.about(position.winner, "past.won"), 20)
            result = Span(text, "good" if position.winner == game.seat else "text")
        home = tuple(c for c in position.places if record.seating.owner(c) is not None)[:1]
        places = (Span(" "), *(markers(home) or [Span("   ")]))
        more = "" if position.finished else f" {say('past.continue')}"
        helped = is_helped(record)
        about = say(
            "past.helped" if helped else "past.about", count=position.turns, length=record.length
        )
        return Item(
            str(index),
            f"{game.when:%Y-%m-%d %H:%M}  {who}",
            f"{names}. {about}{more}",
            badge=(result, *places),
        )

    @work(group=REQUESTS)
    async def _load(self) -> None:
        try:
            found = await self.context.library.games()
        except ProblemError as error:
            found = SavedGames(problems=(error.problem,))
        self._games = list(found.games)
        self.fill()
        self.query_one(Menu).add_problem(self.context.describe(*found.problems))
