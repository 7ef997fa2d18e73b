"""Reads out a page that is made of blocks and choices."""

import asyncio
from collections.abc import Iterable, Iterator
from itertools import takewhile

from ddd_tui.pages.blocks.analysis import RollGrid
from ddd_tui.pages.blocks.club import Chat, Leaders
from ddd_tui.pages.blocks.common import Choices, Item, Offer, Text, YesOrNo
from ddd_tui.pages.user import User
from ddd_tui.pages.view import BACK, Action, Notice, PageView
from ddd_tui.plain.blocks import LEADERS_AT_A_TIME, said, words_of
from ddd_tui.plain.listener import Listener
from ddd_tui.text import Translator

_ARE_WORDS = ("rules", "say", "mute", "night", "join", "slow")
_TOLD_WITH_THEIR_WORD = {
    "slow": "slow.type_turns",
    "night": "night.type_night",
    "join": "noticeboard.type_join",
}


class Teller:
    """Remembers what has been told of one page."""

    def __init__(self, user: User) -> None:
        self.user = user
        self.notice: Notice | None = None

    @property
    def say(self) -> Translator:
        return self.user.say

    def news(self, view: PageView) -> Iterable[str]:
        """What has not been told yet."""
        raise NotImplementedError

    async def ask(self, player: Listener, view: PageView) -> None:
        """Ask, and act on the answer. It is cancelled if the question changes, or else repeated."""
        raise NotImplementedError


class ListTeller(Teller):
    """Tells the blocks, and lists the choices by number. Enter alone goes back."""

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._told: dict[object, list[str]] = {}
        self._heard = 0
        self._grid: RollGrid | None = None

    def news(self, view: PageView) -> Iterator[str]:
        say, is_question = self.say, view.block(YesOrNo) is not None
        for block in view.blocks:
            if isinstance(block, Chat) and not block.aside:
                yield from said(say, (line for line in block.lines if line.number > self._heard))
                self._heard = max([self._heard, *(line.number for line in block.lines)])
            elif isinstance(block, RollGrid):  # each is a table of its own
                yield from () if block == self._grid else words_of(say, block)
                self._grid = block
            elif not (isinstance(block, Text) and is_question):
                yield from self._new(type(block), words_of(say, block, loading=view.loading))
        for id_, key in _TOLD_WITH_THEIR_WORD.items():
            offer = view.offer(id_)
            yield from self._new(
                id_, [f"{offer.about} {say(key)}"] if offer and offer.about else []
            )
        yield from self._new("help", [say("line.menu_help")] * (view.back is None))

    async def ask(self, player: Listener, view: PageView) -> None:
        choices = view.block(Choices) or Choices(())
        if view.loading:
            await asyncio.Future()
        if isinstance(choices, YesOrNo):
            action = await self._confirm(player, view)
        elif choices.empty:
            player.tell(choices.items[0].label)
            action = None
        elif [item.text for item in choices.items] == [""]:
            action = await self._settle(player, choices.items[0])
        else:
            entries = [*_entries(choices.items), *self._offers(view)]
            chosen = await player.choose(view.title, entries) if entries else None
            action = await self._settle(player, chosen) if isinstance(chosen, Item) else chosen
            if chosen and not action:
                return
        if not await player.act(action or Action(BACK)) and action:
            player.tell(self.say("line.gone"))

    def _new(self, key: object, lines: Iterable[str]) -> list[str]:
        """From the first line that differs from what was told."""
        before = self._told.get(key, [])
        self._told[key] = now = list(lines)
        same = sum(
            1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(before, now, strict=False))
        )
        return now[same:]

    def _offers(self, view: PageView) -> Iterator[tuple[str, Item | Action]]:
        if leaders := view.block(Leaders):
            skip = leaders.page.skipped + LEADERS_AT_A_TIME
            if skip < leaders.page.total:
                yield self.say("line.more"), Action("rows", str(skip))
        yield from listed(offer for offer in view.offers if offer.id not in _ARE_WORDS)

    async def _settle(self, player: Listener, item: Item) -> Action | None:
        """Ask whatever else choosing it takes."""
        if item.items:
            inner = await player.choose(item.label, [*_entries(item.items)])
            return await self._settle(player, inner) if isinstance(inner, Item) else None
        if item.also:
            return await player.choose(_label(item), listed(item.also, item.id))
        if item.options:
            options = [(label, Action(item.id, str(n))) for n, label in enumerate(item.options)]
            options += [(self.say("line.name_and_colours"), Action(item.id))] * item.opens
            return await player.choose(f"{item.label.strip()}. {item.about}", options)
        if item.text is not None:
            text = await player.ask_text(item.spoken or item.about or item.label)
            return Action(item.id, text) if text else None
        return Action(item.id)

    async def _confirm(self, player: Listener, view: PageView) -> Action:
        """Only the word for yes agrees, so that no number typed out of habit does."""
        question, word = view.block(Text), self.say("line.word_yes")
        prompt = self.say("line.ask_yes", question=question.text if question else "", word=word)
        return Action(
            "yes" if (await player.ask_text(prompt)).casefold() in (word, "yes") else "no"
        )


def listed(offers: Iterable[Offer], about: str = "") -> list[tuple[str, Action]]:
    """Those that have words."""
    named = ((offer.about or offer.label, offer.id) for offer in offers)
    return [(words[0].upper() + words[1:], Action(id_, about)) for words, id_ in named if words]


def _entries(items: Iterable[Item]) -> Iterator[tuple[str, Item | Action]]:
    """A list has room for a group's items, unless the group has words of its own for this."""
    for item in items:
        if item.items and not item.spoken:
            yield from _entries(item.items)
        elif item.enabled and not item.copies and item.id != BACK:
            yield _label(item), item


def _label(item: Item) -> str:
    value = item.options[item.chosen] if item.options else item.text
    if item.text is not None or not item.spoken:
        return f"{item.label.strip()}: {value}" if value else item.label
    return item.spoken
