"""The end of a game."""

import asyncio
from dataclasses import replace
from datetime import datetime

from textual.app import ComposeResult

from ddd_tui.bus.problems import Problem
from ddd_tui.bus.saves import Saved
from ddd_tui.config.settings import Speed
from ddd_tui.ui.model.scene import Motion, Moving, Scene
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, BaseScreen
from ddd_tui.ui.screens.coach.review import ReviewScreen
from ddd_tui.ui.screens.dice import DiceScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.podium import Podium

_CONFETTI_FRAMES, _FRAME_SECONDS = 20, 0.1


class PodiumScreen(BaseScreen[str]):
    """The places, and what to do next. It is dismissed with "rematch", "undo" or "menu"."""

    def __init__(self, scene: Scene, may_rematch: bool) -> None:
        super().__init__()
        self.scene = scene
        self._may_rematch = may_rematch

    def body(self) -> ComposeResult:
        yield Podium()
        yield Menu(width=42)

    def on_mount(self) -> None:
        if self.context.settings.speed is not Speed.OFF:
            self.start(self._drop_confetti)

    def fill(self) -> None:
        menu = KeyHint("esc", "menu", "escape")
        self.frame(self.say("head.over"), CHOOSE, CONFIRM, menu, *self.chat_hints)
        self.query_one(Podium).show(self.scene)
        unsaved = self.scene.view.unsaved
        self.query_one(Menu).warn(self.say("podium.unsaved", cause=unsaved) if unsaved else "")
        self.query_one(Menu).offer(self.items())

    def items(self) -> list[Item]:
        say, view = self.say, self.scene.view
        items = []
        if self._may_rematch:
            label = say("podium.next_game" if view.match.goes_on else "podium.rematch")
            items.append(Item("rematch", label, say("podium.rematch_about")))
        items.append(Item("review", say("podium.review"), say("podium.review_about")))
        items.append(Item("dice", say("podium.dice"), say("podium.dice_about")))
        if view.real_dice:
            items.append(Item("undo", say("podium.undo"), say("podium.undo_about")))
        items.append(Item("menu", say("podium.menu"), say("podium.kept")))
        return items

    def show_saving(self, unsaved: Problem | None) -> None:
        """Warn that the game is not stored yet, or take the warning back."""
        if unsaved != self.scene.view.unsaved:
            self.scene = replace(self.scene, view=replace(self.scene.view, unsaved=unsaved))
            if self.is_mounted:
                self.fill()

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id == "review":
            seat = self.scene.narrator(self.say).you
            self.app.push_screen(
                ReviewScreen(Saved("", self.scene.view.record, datetime.now(), seat))
            )
        elif event.id == "dice":
            self.app.push_screen(DiceScreen(self.scene))
        else:
            self.finish(event.id)

    async def _drop_confetti(self) -> None:
        for frame in range(_CONFETTI_FRAMES):
            if self.context.display.busy:
                return
            self.scene = replace(self.scene, motion=Motion(Moving.CHEER, frame, _CONFETTI_FRAMES))
            self.query_one(Podium).show(self.scene)
            await asyncio.sleep(_FRAME_SECONDS)
