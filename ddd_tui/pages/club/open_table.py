"""Opening a table: the choices of a new game, with the seats left open, and who may take them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ddd_tui.bus.room_view import CLOCKS, DAYS, RoomOptions
from ddd_tui.bus.slow_view import USUAL_DAYS
from ddd_tui.engine import Player
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Choices, Item, group, with_options
from ddd_tui.pages.club.welcome import once_named
from ddd_tui.pages.draft import Draft, horses, level_labels
from ddd_tui.pages.page import Go, Page, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, PageView
from ddd_tui.text.club import clock_words

_OPTIONS: dict[str, Sequence[object]] = {
    "private": (False, True),
    "rated": (False, True),
    "opener_sits": (True, False),
}
_PACES = (*((seconds, None) for seconds in (None, *CLOCKS)), *((None, days) for days in DAYS))


class OpenTablePage(Page):
    """One level serves for the phantoms, and for the seats that nobody takes."""

    def __init__(self, user: User, slow: str = "") -> None:
        super().__init__(user)
        self.address = address_of("host", slow)
        self._lobby = user.lobby
        self._draft = Draft.of(user.settings.last_config)
        self._options = RoomOptions(days=USUAL_DAYS if slow else None)

    def view(self) -> PageView:
        say, draft, options = self.say, self._draft, self._options
        access = "host.private_about" if options.private else "host.public_about"
        rating = "host.rated_about" if options.rated else "host.friendly_about"
        paces = {pace: clock_words(say, *pace) for pace in _PACES}
        about = say("open_table.days_about" if options.days else "open_table.clock_about")
        clock = Item("turn_seconds", say("open_table.clock"), about)
        starts = "slow.open_about" if options.days else "host.start_about"
        part = self._item(
            "opener_sits",
            "open_table.you",
            "open_table.you_about",
            map(say, ("open_table.sit", "open_table.watch")),
        )
        length, match = draft.race_items(say)
        bots = Item("phantoms", say("host.bots"), say("host.bots_about"))
        rated = self._item(
            "rated", "host.rating", rating, map(say, ("host.friendly", "host.rated"))
        )
        items = (
            Item("start", say("host.start"), say(starts)),
            *draft.size_items(say),
            length,
            self._item("private", "host.access", access, map(say, ("host.public", "host.private"))),
            with_options(clock, paces, (options.turn_seconds, options.days)),
            *([] if self._lobby.me.guest else [rated]),
            group(
                "more",
                say("menu.more"),
                match,
                with_options(bots, level_labels(say, horses(draft.phantoms)), draft.phantoms),
                *[part] * (not options.days),
            ),
        )
        names = [
            (say("name.you") if self._lobby.me.nameless else self._lobby.me.name)
            * options.opener_sits,
            *[""] * (draft.players - 1),
        ]
        return PageView(say("lobby.host"), (draft.lineup(say, names), Choices(items, "start")))

    async def act(self, action: Action) -> Go:
        if action.id == "start":
            return await once_named(self.user, self._open)
        if action.id == "turn_seconds":
            seconds, days = action.pick(_PACES)
            sits = self._options.opener_sits or bool(days)
            self._options = replace(
                self._options, turn_seconds=seconds, days=days, opener_sits=sits
            )
        elif action.id in _OPTIONS:
            change: dict[str, Any] = {action.id: action.pick(_OPTIONS[action.id])}
            self._options = replace(self._options, **change)
        else:
            self._draft = self._draft.changed(action)
        return None

    async def _open(self) -> Go:
        config = self._draft.config()
        config = replace(config, players=(Player(self._draft.phantoms),) * len(config.players))
        if self._options.days:
            offer = await self._lobby.club.make_offer(config, self._options)
            return Replace(address_of("slow", offer.code))
        return Replace("/table", await self._lobby.open_table(config, self._options))

    def _item(self, name: str, label: str, about: str, options: Iterable[str]) -> Item:
        item = Item(name, self.say(label), self.say(about))
        labels = dict(zip(_OPTIONS[name], options, strict=True))
        return with_options(item, labels, getattr(self._options, name))
