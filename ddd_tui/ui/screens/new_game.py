"""Setting up a game. Dismisses with the config, which is also remembered for next time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from textual.app import ComposeResult

from ai.levels import LEVELS
from ddd_tui.config.game import MATCH_TARGETS, GameConfig
from ddd_tui.engine.position import LENGTHS
from ddd_tui.ui.drawing.dice import markers
from ddd_tui.ui.play.draft import KINDS, PLAYERS, Draft
from ddd_tui.ui.screens.page import GO_BACK, Page, stepped
from ddd_tui.ui.screens.seat import SeatScreen, teams
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.parade import Parade

_VALUES: dict[str, Sequence[object]] = {
    "players": PLAYERS,
    "phantoms": LEVELS,
    "length": LENGTHS,
    "target": MATCH_TARGETS,
    "real_dice": (False, True),
}


class NewGameScreen(Page[GameConfig]):
    def __init__(self) -> None:
        super().__init__()
        self.draft = Draft.of(self.app.settings.last_config)

    def body(self) -> ComposeResult:
        yield Parade()
        yield Menu(width=64)

    def fill(self) -> None:
        change, confirm = KeyHint("left_right", "change"), KeyHint("enter", "confirm", "enter")
        self.frame(self.say("menu.new"), KeyHint("up_down", "choose"), change, confirm, GO_BACK)
        self.query_one(Parade).show(teams(self.say, self.draft))
        self.query_one(Menu).offer(self.items())

    def items(self) -> list[Item]:
        say, draft = self.say, self.draft
        seating = draft.seating
        colours = len(seating.order)
        shape = say(f"new.shape_{draft.players}_{colours}")
        items = [
            Item(
                "start",
                say("new.start"),
                say("new.start_real" if draft.real_dice else "new.start_about"),
            ),
            Item("players", say("new.players"), shape, str(draft.players)),
        ]
        if len(draft.colour_counts) > 1:
            items.append(Item("colours", say("new.colours"), shape, str(colours)))
        items += self._seats()
        if seating.phantoms:
            level, badge = say(f"level.{draft.phantoms}"), markers(seating.phantoms)
            about = f"{say('new.phantoms_about')} {say(f'expect.{draft.phantoms}')}"
            items.append(Item("phantoms", say("new.phantoms"), about, level, badge=badge))
        spaces = say("new.spaces", count=draft.length)
        placements = say("new.length_about", count=draft.length // 2)
        match = say("match.target", count=draft.target) if draft.target > 1 else say("new.one_game")
        dice = "real" if draft.real_dice else "rolled"
        return [
            *items,
            Item("length", say("new.length"), placements, spaces),
            Item("target", say("new.match"), say("new.match_about"), match),
            Item("real_dice", say("new.dice"), say(f"new.{dice}_about"), say(f"new.{dice}")),
        ]

    def on_menu_stepped(self, event: Menu.Stepped) -> None:
        draft = self.draft
        if event.id.isdigit():
            player = draft.seats[int(event.id)]
            kind = stepped(KINDS, player.kind, event.step)
            self.draft = draft.with_seat(int(event.id), player._replace(kind=kind))
        else:
            values = _VALUES.get(event.id, draft.colour_counts)
            value: Any = stepped(values, getattr(draft, event.id), event.step)
            self.draft = replace(draft, **{event.id: value})
        self.fill()

    async def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if not self.is_active:
            return
        if event.id.isdigit():
            self.app.push_screen(SeatScreen(self.draft, int(event.id)), self._seat_changed)
        else:
            await self.app.change_settings(last_config=self.draft.config())
            self.finish(self.draft.config(self.say))

    def _seats(self) -> list[Item]:
        say, config = self.say, self.draft.config(self.say)
        return [
            Item(
                str(seat),
                f"  {player.name}",
                f"{say(f'expect.{player.kind}')} {say('new.seat_about')}",
                say(f"level.{player.kind}"),
                badge=markers(config.seating.seats[seat]),
                opens=True,
            )
            for seat, player in enumerate(config.players[: self.draft.players])
        ]

    def _seat_changed(self, draft: Draft | None) -> None:
        self.draft = draft or self.draft
        self.fill()
