"""The list of past games, from which each can be replayed, reviewed, continued or deleted."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import PastGame, Saved
from ddd_tui.training.figures import accuracies
from ddd_tui.ui.model.history import Entry, describe, entries
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.coach.replay import ReplayPolicy
from ddd_tui.ui.screens.coach.review import ReviewScreen
from ddd_tui.ui.screens.coach.your_progress import ProgressScreen
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.screens.messages import PlayInstead
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import ALL_SIX, DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu

_HINTS = (
    CHOOSE,
    KeyHint("enter", "open", "enter", button=False),
    KeyHint("v", "review", "v"),
    KeyHint("x", "delete", "x"),
    GO_BACK,
)
_CONTINUE = KeyHint("c", "continue", "c")
_ROWS_AT_A_TIME = 200


class PastGamesScreen(BaseScreen[None]):
    """Lists the library's games, the newest first, under the way to the player's progress.

    It shows the first page at once, and the rest as it comes. Choosing a match lists its games.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "review", id="past.review"),
        Binding("c", "continue", id="past.continue"),
        Binding("x,delete", "delete", id="past.delete"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._menu = Menu(width=76)
        self._games: list[PastGame] = []
        self._accuracies: dict[str, int] = {}
        self._entries: list[Entry] | None = None
        self._match: Entry | None = None
        """The one whose games are listed instead of all."""
        self._deleting: Entry | None = None
        self._items: dict[tuple[str, bool, bool], Item] = {}

    @property
    def busy(self) -> bool:
        return self._entries is None

    def body(self) -> ComposeResult:
        yield DiceBanner(ALL_SIX)
        yield self._menu

    @property
    def question(self) -> object:
        return (super().question, self._deleting is not None)

    def on_mount(self) -> None:
        self._load()

    def fill(self, at: str | None = None) -> None:
        say = self.say
        hints = (_CONTINUE, *_HINTS) if self.context.tapping else _HINTS
        self.frame(say("menu.past"), *(hints if self._entries else (GO_BACK,)))
        if self._entries is None:
            return
        if self._deleting:
            self.show_hints((CHOOSE, CONFIRM, GO_BACK))
            about = say("past.delete_about", game=self._item(self._deleting).label)
            label = say("past.delete_match" if self._deleting.is_match else "past.delete_game")
            items = [Item("keep", say("past.keep"), about), Item("delete", label, about)]
        else:
            items = list(map(self._item, self._listed))
            progress = Item("record", say("record.title"), say("record.about"))
            if not items:  # a full main menu counts on this way to the progress
                items = [Item("none", say("past.none"), say("past.none_about")), progress]
            elif not self._match:
                items.insert(0, progress)
        self._menu.offer(items, at)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        entry = self._current
        if event.id == "delete" and self._deleting:
            self._delete(self._deleting)
        elif event.id == "record":
            self.app.push_screen(ProgressScreen())
        elif entry is None:
            self.action_leave()
        elif entry.is_match:
            self._match = entry
            self.fill()
        else:
            self._open(entry.latest, lambda saved: GameScreen(ReplayPolicy(saved)))

    def action_review(self) -> None:
        if entry := self._current:
            self._open(entry.latest, ReviewScreen)

    def action_continue(self) -> None:
        if self._current and (entry := self._match or self._current).can_go_on:
            self._open(entry.latest, None)
        elif self._current:
            self._menu.add_problem(self.say("past.over"))

    def action_delete(self) -> None:
        if self._current:
            self._deleting = self._match or self._current
            self.fill()

    def action_leave(self) -> None:
        if entry := self._deleting or self._match:
            self._deleting = self._match = None
            self.fill(self._item(entry).id)
        else:
            super().action_leave()

    @property
    def _listed(self) -> list[Entry]:
        if self._match:
            return [Entry((game,)) for game in reversed(self._match.games)]
        return self._entries or []

    @property
    def _current(self) -> Entry | None:
        item = self._menu.current
        return next((e for e in self._listed if item and e.latest.key == item.id), None)

    def _item(self, entry: Entry) -> Item:
        key = (entry.latest.key, entry.is_match, self.context.tapping)
        if key not in self._items:
            accuracy, small = self._accuracies.get(entry.latest.id), self.context.small
            label, about, badge = describe(self.say, entry, accuracy, small=small)
            if self.context.tapping:
                about = f"{about} {self.say('past.tap_again')}"
            elif entry.can_go_on:
                about = f"{about} {self.say('past.continue')}"
            self._items[key] = Item(entry.latest.key, label, about, badge=badge, two_taps=True)
        return self._items[key]

    @work(group="loading", exclusive=True)
    async def _load(self, at: str | None = None) -> None:
        self._games = []
        with suppress(ProblemError):  # the page of progress says what is wrong
            self._accuracies = accuracies(await self.context.library.progress())
        start: int | None = 0
        try:
            while start is not None:
                page = await self.context.library.games(start)
                self._games += page.games
                await self._list_games(at, first=start == 0)
                self._menu.add_problem(self.context.describe(*page.problems))
                start = page.next
        except ProblemError as error:
            await self._list_games(at, first=start == 0)
            self._menu.add_problem(self.context.describe(error.problem))

    async def _list_games(self, at: str | None, *, first: bool) -> None:
        found = entries(self._games)
        for row, entry in enumerate(found, start=1):
            self._item(entry)
            if row % _ROWS_AT_A_TIME == 0:  # so that keys are obeyed meanwhile
                await asyncio.sleep(0)
        self._entries = found
        self.fill((at or found[0].latest.key) if first and found else None)

    @work(group=REQUESTS)
    async def _open(
        self, game: PastGame, screen_for: Callable[[Saved], BaseScreen[None]] | None
    ) -> None:
        """Without a screen for it, the game is continued. So is one that others are playing."""
        try:
            saved = await self.context.library.game(game.key)
        except ProblemError as error:
            self._menu.add_problem(self.context.describe(error.problem))
            return
        if screen_for and not game.live:
            self.app.push_screen(screen_for(saved))
        else:
            self.post_message(PlayInstead(replace(saved, wants_next=True)))

    @work(group=REQUESTS)
    async def _delete(self, entry: Entry) -> None:
        listed = [each.latest.key for each in self._entries or ()]
        row = listed.index(entry.latest.key) if entry.latest.key in listed else 0
        neighbour = next(iter(listed[row + 1 :] or listed[row - 1 : row]), None)
        try:
            for game in reversed(entry.games):  # only the latest can be in use
                await self.context.library.delete(game.key)
        except ProblemError as error:
            self.action_leave()
            self._menu.add_problem(self.context.describe(error.problem))
            return
        self._deleting = self._match = self._entries = None
        self._load(neighbour)
