"""The end of a game. Dismisses with what to do next."""

import asyncio
from dataclasses import replace
from datetime import datetime

from textual.app import ComposeResult

from ddd_tui.bus.protocols import Saved
from ddd_tui.config.settings import Speed
from ddd_tui.ui.coach.review import ReviewScreen
from ddd_tui.ui.play.scene import Motion, Moving, Scene
from ddd_tui.ui.screens.dice import DiceScreen
from ddd_tui.ui.screens.page import CHOOSE, Page
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.podium import Podium

_CONFETTI_FRAMES, _FRAME_SECONDS = 20, 0.1


class PodiumScreen(Page[str]):
    def __init__(self, scene: Scene, host: bool) -> None:
        super().__init__()
        self.scene = scene
        self._may_rematch = host or bool(scene.seats)

    def body(self) -> ComposeResult:
        yield Podium()
        yield Menu(width=42)

    def on_mount(self) -> None:
        if self.app.settings.speed is not Speed.OFF:
            self.run_worker(self._shower())

    def fill(self) -> None:
        confirm, menu = KeyHint("enter", "confirm", "enter"), KeyHint("esc", "menu", "escape")
        self.frame(self.say("head.over"), CHOOSE, confirm, menu)
        self.query_one(Podium).show(self.scene)
        self.query_one(Menu).offer(self.items(), problem=self.app.take_problems())

    def items(self) -> list[Item]:
        say, view = self.say, self.scene.view
        items = []
        if self._may_rematch:
            going_on = view.match.target > 1 and view.match.champion is None
            label = say("podium.next_game" if going_on else "podium.rematch")
            items.append(Item("rematch", label, say("podium.rematch_about")))
        items.append(Item("review", say("podium.review"), say("podium.review_about")))
        items.append(Item("dice", say("podium.dice"), say("podium.dice_about")))
        if view.real_dice:
            items.append(Item("undo", say("podium.undo"), say("podium.undo_about")))
        kept = say("game.unsaved", cause=view.unsaved) if view.unsaved else say("podium.kept")
        return [*items, Item("menu", say("podium.menu"), kept)]

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if not self.is_active:
            return
        if event.id == "review":
            seat = self.scene.narrator(self.say).you
            self.app.push_screen(
                ReviewScreen(Saved("", self.scene.view.record, datetime.now(), seat))
            )
        elif event.id == "dice":
            self.app.push_screen(DiceScreen(self.scene))
        else:
            self.finish(event.id)

    async def _shower(self) -> None:
        for frame in range(_CONFETTI_FRAMES):
            if self.app.hurried:
                return
            self.scene = replace(self.scene, motion=Motion(Moving.CHEER, frame, _CONFETTI_FRAMES))
            self.query_one(Podium).show(self.scene)
            await asyncio.sleep(_FRAME_SECONDS)
