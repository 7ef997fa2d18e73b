"""Setting up a game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from textual.app import ComposeResult

from ai.levels import BOTS
from ddd_tui.config.game import MATCH_TARGETS
from ddd_tui.engine.position import LENGTHS
from ddd_tui.text import Translator
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.model.draft import KINDS, PLAYERS, Draft
from ddd_tui.ui.model.teams import teams
from ddd_tui.ui.screens.base import CONFIRM, GO_BACK, BaseScreen, stepped
from ddd_tui.ui.screens.seat import SeatScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.dice_banner import DiceBanner
from ddd_tui.ui.widgets.menu import Item, Menu

SETUP_HINTS = (KeyHint("up_down", "choose"), KeyHint("left_right", "change"), CONFIRM, GO_BACK)

_VALUES: dict[str, Sequence[object]] = {
    "players": PLAYERS,
    "phantoms": BOTS,
    "length": LENGTHS,
    "target": MATCH_TARGETS,
    "real_dice": (False, True),
}


class NewGameScreen(BaseScreen[Draft]):
    """Begins with the last game that was set up, and is dismissed with the one to start."""

    def __init__(self, member: str = "") -> None:
        super().__init__()
        self._draft = replace(Draft.of(self.context.settings.last_config), member=member)

    def body(self) -> ComposeResult:
        yield DiceBanner()
        yield Menu(width=64, form=True)

    def fill(self) -> None:
        self.frame(self.say("menu.new"), *SETUP_HINTS)
        self.query_one(DiceBanner).show(teams(self.say, self._draft))
        self.query_one(Menu).offer(self._items())

    def on_menu_stepped(self, event: Menu.Stepped) -> None:
        draft = self._draft
        if event.id.isdigit():
            player = draft.seats[int(event.id)]
            kind = stepped(KINDS, player.kind, event.step)
            self._draft = draft.with_seat(int(event.id), player._replace(kind=kind))
        else:
            self._draft = stepped_draft(draft, event.id, event.step)
        self.fill()

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id.isdigit():
            self.app.push_screen(SeatScreen(self._draft, int(event.id)), self._seat_changed)
        else:
            self.finish(self._draft)

    def _items(self) -> list[Item]:
        say, draft = self.say, self._draft
        about = say("new.start_real" if draft.real_dice else "new.start_about")
        items = [Item("start", say("new.start"), about), *size_items(say, draft), *self._seats()]
        if phantoms := draft.seating.phantoms:
            level, badge = say(f"level.{draft.phantoms}"), markers(phantoms)
            about = f"{say('new.phantoms_about')} {say(f'expect.{draft.phantoms}')}"
            items.append(Item("phantoms", say("new.phantoms"), about, level, badge=badge))
        dice = "real" if draft.real_dice else "rolled"
        return [
            *items,
            *race_items(say, draft),
            Item("real_dice", say("new.dice"), say(f"new.{dice}_about"), say(f"new.{dice}")),
        ]

    def _seats(self) -> list[Item]:
        say, config = self.say, self._draft.config(self.say)
        return [
            Item(
                str(seat),
                f"  {player.name}",
                f"{say(f'expect.{player.kind}')} {say('new.seat_about')}",
                say(f"level.{player.kind}"),
                badge=markers(config.seating.seats[seat]),
                opens=True,
            )
            for seat, player in enumerate(config.players[: self._draft.players])
        ]

    def _seat_changed(self, draft: Draft | None) -> None:
        self._draft = draft or self._draft
        self.fill()


def size_items(say: Translator, draft: Draft) -> list[Item]:
    """The menu's rows for the number of players, and of colours if that can be chosen."""
    colours = len(draft.seating.order)
    shape = say(f"new.shape_{draft.players}_{colours}")
    items = [Item("players", say("new.players"), shape, str(draft.players))]
    if len(draft.colour_counts) > 1:
        items.append(Item("colours", say("new.colours"), shape, str(colours)))
    return items


def race_items(say: Translator, draft: Draft) -> list[Item]:
    """The menu's rows for the length of the track and of the match."""
    spaces = say("new.spaces", count=draft.length)
    placements = say("new.length_about", count=draft.length // 2)
    match = say("match.target", count=draft.target) if draft.target > 1 else say("new.one_game")
    return [
        Item("length", say("new.length"), placements, spaces),
        Item("target", say("new.match"), say("new.match_about"), match),
    ]


def stepped_draft(draft: Draft, field: str, step: int) -> Draft:
    """The draft with one field moved so many places through its values."""
    value: Any = stepped(_VALUES.get(field, draft.colour_counts), getattr(draft, field), step)
    return replace(draft, **{field: value})
