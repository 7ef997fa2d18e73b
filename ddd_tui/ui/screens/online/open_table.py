"""Opening a table on a server."""

from dataclasses import replace
from typing import Any, NamedTuple

from textual.app import ComposeResult

from ddd_tui.bus.lobby_view import SessionView
from ddd_tui.bus.room_view import CLOCKS, RoomOptions
from ddd_tui.config.game import GameConfig
from ddd_tui.engine import Player
from ddd_tui.text.club import clock_words
from ddd_tui.ui.model.draft import Draft
from ddd_tui.ui.model.teams import open_teams
from ddd_tui.ui.screens.base import BaseScreen, stepped
from ddd_tui.ui.screens.new_game import SETUP_HINTS, race_items, size_items, stepped_draft
from ddd_tui.ui.widgets.dice_banner import DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu, group


class TableChoice(NamedTuple):
    """The table that the player wants opened."""

    config: GameConfig
    options: RoomOptions


class OpenTableScreen(BaseScreen[TableChoice]):
    """The choices of a new game, with the seats left open, and who may take them.

    One level serves for the phantoms, and for the seats that nobody takes.
    """

    def __init__(self, me: SessionView) -> None:
        super().__init__()
        self._me = me
        self._draft = Draft.of(self.context.settings.last_config)
        self._options = RoomOptions()

    def body(self) -> ComposeResult:
        yield DiceBanner()
        yield Menu(width=64, form=True)

    def fill(self) -> None:
        self.frame(self.say("lobby.host"), *SETUP_HINTS)
        names = [self._me.name * self._options.opener_sits, *[""] * (self._draft.players - 1)]
        self.query_one(DiceBanner).show(open_teams(self.say, self._config(), names))
        self.query_one(Menu).offer(self._items())

    def on_menu_stepped(self, event: Menu.Stepped) -> None:
        if event.id in ("private", "rated", "opener_sits"):
            flipped: dict[str, Any] = {event.id: not getattr(self._options, event.id)}
            self._options = replace(self._options, **flipped)
        elif event.id == "clock":
            seconds = stepped((None, *CLOCKS), self._options.turn_seconds, event.step)
            self._options = replace(self._options, turn_seconds=seconds)
        else:
            self._draft = stepped_draft(self._draft, event.id, event.step)
        self.fill()

    def on_menu_chosen(self) -> None:
        self.finish(TableChoice(self._config(), self._options))

    def _items(self) -> list[Item]:
        say, draft = self.say, self._draft
        access = "private" if self._options.private else "public"
        rating = "rated" if self._options.rated else "friendly"
        level = say(f"level.{draft.phantoms}")
        clock = clock_words(say, self._options.turn_seconds)
        part = say("open_table.sit" if self._options.opener_sits else "open_table.watch")
        length, match = race_items(say, draft)
        bots = Item("phantoms", say("host.bots"), say("host.bots_about"), level)
        opener = Item("opener_sits", say("open_table.you"), say("open_table.you_about"), part)
        rated = Item(
            "rated", say("host.rating"), say(f"host.{rating}_about"), say(f"host.{rating}")
        )
        return [
            Item("start", say("host.start"), say("host.start_about")),
            *size_items(say, draft),
            length,
            Item("private", say("host.access"), say(f"host.{access}_about"), say(f"host.{access}")),
            Item("clock", say("open_table.clock"), say("open_table.clock_about"), clock),
            *([] if self._me.guest else [rated]),
            group("more", say("menu.more"), match, bots, opener),
        ]

    def _config(self) -> GameConfig:
        config = self._draft.config()
        return replace(config, players=(Player(self._draft.phantoms),) * len(config.players))
