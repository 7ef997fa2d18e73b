"""A member's slow games, with their challenges and offers."""

from collections.abc import Awaitable, Callable
from contextlib import closing

from ddd_tui.bus.slow_view import SlowGame, SlowGames, SlowOffer
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Choices, Item, Phrase
from ddd_tui.pages.page import Go, Open, Page
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, PageView
from ddd_tui.text import Translator
from ddd_tui.text.lineup import translated_bot_name
from ddd_tui.text.slow import terms, time_until


async def each_slow_change(user: User, refresh: Callable[[], Awaitable[object]]) -> None:
    """Until cancelled."""
    seen = user.lobby.me.slow_changes
    with closing(user.lobby.changes()) as changes:
        async for me in changes:
            if me.slow_changes != seen:
                seen = me.slow_changes
                await refresh()


async def next_turn(user: User, after: str = "") -> str | None:
    """The address of the most urgent game that waits for the player's move."""
    due = (await user.lobby.club.slow_games()).due
    return next((address_of("slow", game.code) for game in due if game.code != after), None)


def turns_item(user: User) -> Item:
    """It leads to the first move, and else to the list."""
    say, agenda = user.say, user.lobby.me.agenda
    badge = (Phrase(say("slow.challenge_count", count=agenda.challenges), "good", strong=True),)
    item = Item("slow", say("slow.title"), say("slow.about"), badge * bool(agenda.challenges))
    if agenda.moves:
        label = say("slow.your_moves", count=agenda.moves)
        item = item._replace(label=label, about=say("slow.moves_about"))
    return item._replace(link="/slow")


def challenge_item(say: Translator, offer: SlowOffer) -> Item:
    asks = say("slow.challenge_from", name=offer.maker)
    offered, left = terms(say, offer), Phrase(time_until(say, offer.lapses), "dim")
    item = _item(offer.code, asks, f"{offered.capitalize()}.", left)
    return item._replace(spoken=say("slow.challenge_about", name=offer.maker, terms=offered))


class SlowGamesPage(Page):
    """What needs the player comes first. The action `next` opens the most urgent game."""

    address = "/slow"
    _listed = SlowGames()

    async def load(self) -> None:
        self._listed = await self.user.lobby.club.slow_games()
        self.focus = Focus(self._items()[0].id)

    async def follow(self) -> None:
        await each_slow_change(self.user, self._refresh)

    def view(self) -> PageView:
        return PageView(self.say("slow.title"), (Choices(self._items()),))

    async def act(self, action: Action) -> Go:
        match action.id:
            case "next":
                return Open(address_of("slow", due[0].code)) if (due := self._listed.due) else None
            case "members":
                return Open("/members")
            case "host":
                return Open("/host/slow")
        return Open(address_of("slow", action.id))

    async def _refresh(self) -> None:
        self._listed = await self.user.lobby.club.slow_games()
        self.changed()

    def _items(self) -> tuple[Item, ...]:
        say, listed = self.say, self._listed
        how = say("slow.needs_key" if self.user.lobby.me.guest else "slow.challenge_somebody_about")
        return (
            *map(self._game, listed.due),
            *(challenge_item(say, each) for each in listed.challenges),
            *(self._game(each) for each in listed.games if not each.your_turn),
            *map(self._offer, listed.offers),
            Item("members", say("slow.challenge_somebody"), how, link="/members"),
            Item("host", say("slow.open"), say("slow.open_about"), link="/host/slow"),
        )

    def _game(self, game: SlowGame) -> Item:
        say, left = self.say, time_until(self.say, game.deadline)
        names = ", ".join(translated_bot_name(say, name) for name in game.against)
        state = Phrase(say("slow.yours"), "good", True)
        if not game.your_turn:
            state = Phrase(say("slow.theirs"), "dim")
        facts = [f"{state.text.capitalize()}, {left}", say("slow.pace", count=game.days)]
        facts += [say("table.rated")] * game.rated
        facts += [say("slow.unread", count=game.unread)] * bool(game.unread)
        item = _item(game.code, names, f"{' · '.join(facts)}.", state)
        return item._replace(spoken=f"{names}: {', '.join(facts)}.")

    def _offer(self, offer: SlowOffer) -> Item:
        say, left = self.say, time_until(self.say, offer.lapses)
        if offer.challenged:
            label = say("slow.challenge_to", name=offer.challenged)
        else:
            label = say("slow.table", taken=len(offer.people), seats=offer.config.seating.players)
        about = say("slow.offer_about", label=label, left=left)
        return _item(offer.code, label, about, Phrase(left, "dim"))


def _item(code: str, label: str, about: str, badge: Phrase) -> Item:
    return Item(code, label, about, (badge,), link=address_of("slow", code), spoken=about)
