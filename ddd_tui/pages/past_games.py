"""The list of past games, from which each can be replayed, reviewed, continued or deleted."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.saves import GameList, PastGame
from ddd_tui.bus.view import View
from ddd_tui.engine.extras import is_helped, match_before, match_id
from ddd_tui.engine.forfeits import forfeits, is_called_off
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Choices, Item, Lineup, Offer, Phrase
from ddd_tui.pages.page import Go, Open, Page, Restart
from ddd_tui.pages.question import QuestionPage
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, PageView
from ddd_tui.runtime.recency import recency
from ddd_tui.text import Translator
from ddd_tui.text.narrator import Narrator
from ddd_tui.training.figures import accuracies

_ROWS_AT_A_TIME = 200


class PastEntry(NamedTuple):
    """A game, or else the games of one match, the first first."""

    games: tuple[PastGame, ...]
    match: str = ""

    @property
    def latest(self) -> PastGame:
        return self.games[-1]

    @property
    def can_go_on(self) -> bool:
        return not self.latest.finished or bool(self.match and self.latest.match.goes_on)


class PastGamesPage(Page):
    """The newest first, under the way to the player's progress. With a `match`, only its games.

    It opens with the library's first page, and shows the rest as it comes.
    """

    def __init__(self, user: User, match: str = "") -> None:
        super().__init__(user)
        self.address, self._match = address_of("past", match), match
        self._games: list[PastGame] = []
        self._next: int | None = 0
        self._accuracies: dict[str, int] = {}
        self._entries: dict[str, PastEntry] = {}
        self._items: dict[tuple[str, str], Item] = {}

    async def load(self) -> None:
        with suppress(ProblemError):  # the page of progress says what is wrong
            self._accuracies = accuracies(await self.user.library.progress())
        is_first, self._games, self._items, self._next = not self._entries, [], {}, 0
        await self._fetch()
        if is_first and self._entries:
            self.focus = Focus(next(iter(self._entries)))

    async def follow(self) -> None:
        while self._next is not None:
            await self._fetch()
            self.changed()

    def view(self) -> PageView:
        say, items = self.say, tuple(map(self._item, self._entries.values()))
        progress = Item("progress", say("record.title"), say("record.about"), link="/progress")
        if not items:  # a full main menu counts on this way to the progress
            items = (
                Item("none", say("past.none"), say("past.none_about"), enabled=False),
                progress,
            )
        elif not (self._match or self.user.in_lines):
            items = (progress, *items)
        choices = Choices(items, empty=not self._entries)
        return PageView(say("menu.past"), (Lineup(), choices), loading=self._next is not None)

    async def act(self, action: Action) -> Go:
        if action.id == "progress":
            return Open("/progress")
        entry = self._entries[action.text]
        match action.id:
            case "match":
                return Open(address_of("past", entry.match))
            case "continue":
                saved = await self.user.library.game(entry.latest.key)
                return Restart(Open("/table", replace(saved, wants_next=True)))
            case "delete":
                label = self.say("past.delete_match" if entry.match else "past.delete_game")
                words = (label, self.say("past.delete_about", game=self._item(entry).label), label)
                return Open(
                    QuestionPage(self.user, self.address, words, partial(self._delete, entry))
                )
        return Open(address_of(action.id, entry.latest.key))

    async def _delete(self, entry: PastEntry) -> None:
        for game in reversed(entry.games):  # only the latest can be in use
            await self.user.library.delete(game.key)
        keys = list(self._entries)
        row = keys.index(entry.latest.key) if entry.latest.key in keys else 0
        self.focus = Focus(next(iter(keys[row + 1 :] or keys[row - 1 : row]), ""))

    async def _fetch(self) -> None:
        try:
            page = await self.user.library.games(self._next or 0)
        except ProblemError as error:
            page = GameList(problems=(error.problem,))
        self._games += page.games
        found = entries(self._games)
        if self._match:
            games = next((entry.games for entry in found if entry.match == self._match), ())
            found = [PastEntry((game,)) for game in reversed(games)]
        for row, entry in enumerate(found, start=1):
            self._item(entry)
            if row % _ROWS_AT_A_TIME == 0:  # so that keys are obeyed meanwhile
                await asyncio.sleep(0)
        self._entries, self._next = {entry.latest.key: entry for entry in found}, page.next
        self.tell(*page.problems)

    def _item(self, entry: PastEntry) -> Item:
        key = (entry.latest.key, entry.match)
        if key not in self._items:
            item = _described(self.say, entry, self._accuracies.get(entry.latest.id))
            link = address_of("past", entry.match) if entry.match else address_of("game", key[0])
            self._items[key] = item._replace(also=tuple(self._offers(entry)), link=link)
        return self._items[key]

    def _offers(self, entry: PastEntry) -> Iterator[Offer]:
        """A game that others are playing can only be continued."""
        say, live = self.say, entry.latest.live
        if entry.match:
            yield Offer("match", say("do.open"), say("past.list_match"))
        elif not live:
            yield Offer("game", say("do.open"), say("lobby.replay"))
        if entry.can_go_on:
            yield Offer("continue", say("do.continue"), say("menu.continue"))
        if not live:
            yield Offer("review", say("do.review"), say("line.review"))
            yield Offer("record", "", say("line.read_record"))
        if not (live or self._match):
            whole = say("past.delete_match" if entry.match else "past.delete_game")
            yield Offer("delete", say("do.delete"), whole)


def entries(games: Iterable[PastGame]) -> list[PastEntry]:
    """The newest first, without what was left before it had begun."""
    groups: dict[tuple[str, str], list[PastGame]] = {}
    for game in games:
        match = match_id(game.header) or ""
        groups.setdefault((match, "" if match else game.key), []).append(game)
    found = (
        PastEntry(tuple(sorted(played, key=_order_in_match)), match)
        for (match, _), played in groups.items()
        if any(game.begun for game in played)
    )
    return sorted(found, key=lambda entry: recency(entry.latest.when), reverse=True)


def _order_in_match(game: PastGame) -> tuple[object, ...]:
    return sum(match_before(game.header).wins), not game.decided, game.when


def _described(say: Translator, entry: PastEntry, accuracy: int | None) -> Item:
    """`accuracy` is the reader's in the latest game."""
    game, header = entry.latest, entry.latest.header
    count, when = header.seating.players, say.time(game.when)
    narrator = Narrator(say, View.of(header), game.seats)
    names = ", ".join(map(narrator.short_name, range(count)))
    about, badge = _of_match(narrator, entry) if entry.match else _of_game(narrator, game)
    if accuracy is not None and not entry.match:
        words = say("past.accuracy", accuracy=accuracy)
        about.append(f"{words.capitalize()}.")
        badge = (Phrase(words, "dim"), *badge)
    winner = None if entry.match else game.winner
    return Item(
        game.key,
        f"{when}  {names if count == 2 else say('record.players', count=count)}",
        " ".join(filter(None, (f"{names}.", *about))),
        badge,
        tuple(c for c in game.places if winner is not None and header.seating.owner(c) == winner)[
            :1
        ],
        spoken=f"{when}, {names}: {', '.join(phrase.text for phrase in reversed(badge))}",
    )


def _of_game(narrator: Narrator, game: PastGame) -> tuple[list[str], tuple[Phrase, ...]]:
    say, header = narrator.say, game.header
    forfeited = forfeits(header)
    if is_called_off(header):
        result = Phrase(say("past.called_off"), "dim")
    elif game.seat in forfeited:
        result = Phrase(say("past.forfeited"))
    elif game.winner is not None:
        result = _won(narrator, game.winner)
    else:
        result = Phrase(say("past.nobody" if game.finished else "past.unfinished"), "dim")
    key = "past.helped" if is_helped(header) else "past.about"
    return [say(key, count=game.turns, length=header.length), narrator.forfeited(forfeited)], (
        result,
    )


def _of_match(narrator: Narrator, entry: PastEntry) -> tuple[list[str], tuple[Phrase, ...]]:
    say, match = narrator.say, entry.latest.match
    score = Phrase(say("past.score", score="-".join(map(str, match.wins))), "accent")
    if match.champion is None:
        result = Phrase(say("past.unfinished"), "dim")
    else:
        result = _won(narrator, match.champion)
    return [say("past.match", count=match.target)], (score, result)


def _won(narrator: Narrator, seat: int) -> Phrase:
    return Phrase(narrator.about(seat, "past.won"), "good" if seat == narrator.you else "text")
