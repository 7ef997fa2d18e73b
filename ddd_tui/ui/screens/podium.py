"""The end of a game."""

import asyncio
from dataclasses import replace
from datetime import datetime
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ai.findings import Review
from ddd_tui.bus.problems import Problem
from ddd_tui.bus.saves import Saved
from ddd_tui.config.settings import Speed
from ddd_tui.text.progress import habit, horse
from ddd_tui.training.debrief import Debrief, debriefing
from ddd_tui.ui.model.scene import Motion, Moving, Scene
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, BaseScreen
from ddd_tui.ui.screens.coach.replay import ReplayPolicy
from ddd_tui.ui.screens.coach.review import ReviewScreen
from ddd_tui.ui.screens.dice import DiceScreen
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.screens.messages import LessonInstead
from ddd_tui.ui.widgets.accuracy_card import MISTAKE_KEY, costliest_mistake
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.painted import Pointed
from ddd_tui.ui.widgets.podium import Ending, Podium

_CONFETTI_FRAMES, _FRAME_SECONDS = 20, 0.1


class PodiumScreen(BaseScreen[str]):
    """How well the game was played, the places, and what to do next.

    It is dismissed with "rematch", "undo" or "menu".
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding(MISTAKE_KEY, "mistake", id="podium.costliest")]

    def __init__(self, scene: Scene, may_rematch: bool) -> None:
        super().__init__()
        self.scene = scene
        self.debrief = None if scene.view.forfeits else Debrief()
        self._may_rematch = may_rematch

    def body(self) -> ComposeResult:
        yield Podium()
        yield Menu(width=42)

    def on_mount(self) -> None:
        self.start(self._ask_the_coach)
        cheers = self.scene.is_cause_to_cheer(self.scene.view.winner)
        if cheers and self.context.settings.speed is not Speed.OFF:
            self.start(self._drop_confetti)

    def fill(self) -> None:
        menu = KeyHint("esc", "menu", "escape", button=self.context.small)
        self.frame(self.say("head.over"), CHOOSE, CONFIRM, menu, *self.chat_hints)
        self._show_ending()
        unsaved = self.scene.view.unsaved
        self.query_one(Menu).warn(self.say("podium.unsaved", cause=unsaved) if unsaved else "")
        self.query_one(Menu).offer(self.items())

    def items(self) -> list[Item]:
        say, view = self.say, self.scene.view
        items = []
        if self.debrief and (rung := self.debrief.next_rung):
            label = say("podium.next_horse", name=horse(say, rung))
            items.append(Item("horse", label, habit(say, rung)))
        if self._may_rematch:
            label = say("podium.next_game" if view.match.goes_on else "podium.rematch")
            items.append(Item("rematch", label, say("podium.rematch_about")))
        items.append(Item("review", say("podium.review"), say("podium.review_about")))
        items.append(Item("dice", say("podium.dice"), say("podium.dice_about")))
        if view.real_dice:
            items.append(Item("undo", say("podium.undo"), say("podium.undo_about")))
        return [*items, Item("menu", say("podium.menu"), say("podium.kept"))]

    def show_saving(self, unsaved: Problem | None) -> None:
        """Warn that the game is not stored yet, or take the warning back."""
        if unsaved != self.scene.view.unsaved:
            self.scene = replace(self.scene, view=replace(self.scene.view, unsaved=unsaved))
            if self.is_mounted:
                self.fill()

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id == "review":
            self.app.push_screen(ReviewScreen(self._saved, self._review))
        elif event.id == "dice":
            self.app.push_screen(DiceScreen(self.scene))
        elif event.id == "horse" and self.debrief and self.debrief.next_rung:
            self.post_message(LessonInstead(self.debrief.next_rung))
        else:
            self.finish(event.id)

    def on_pointed(self, event: Pointed) -> None:
        if event.clicked and event.target == MISTAKE_KEY:
            self.action_mistake()

    def action_mistake(self) -> None:
        if mistake := costliest_mistake(self._review, self.scene):
            policy = ReplayPolicy(self._saved, self._review, at=mistake)
            self.app.push_screen(GameScreen(policy))

    @property
    def _review(self) -> Review | None:
        return self.debrief.review if self.debrief else None

    @property
    def _saved(self) -> Saved:
        return Saved("", self.scene.view.record, datetime.now(), self.scene.narrator(self.say).you)

    def _show_ending(self) -> None:
        self.query_one(Podium).show(Ending(self.scene, self.debrief))

    async def _ask_the_coach(self) -> None:
        scene, context = self.scene, self.context
        async for debrief in debriefing(scene.view, scene.seats, context.coach, context.library):
            self.debrief = debrief
            self._show_ending()
            if debrief.next_rung:  # the cursor stays where it is
                self.fill()

    async def _drop_confetti(self) -> None:
        for frame in range(_CONFETTI_FRAMES):
            if self.context.display.busy:
                return
            self.scene = replace(self.scene, motion=Motion(Moving.CHEER, frame, _CONFETTI_FRAMES))
            self._show_ending()
            await asyncio.sleep(_FRAME_SECONDS)
