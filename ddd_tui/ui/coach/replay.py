"""Stepping through a record on the board."""

import asyncio
from dataclasses import replace
from datetime import datetime
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from ddd_tui.bus.commands import Seek
from ddd_tui.bus.helped import marked_helped
from ddd_tui.bus.protocols import Saved
from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.config.game import DEFAULT_LEVEL
from ddd_tui.engine import Player, Record
from ddd_tui.engine.record import HUMAN
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.play.pacing import Beat, beats
from ddd_tui.ui.play.playback import Playback
from ddd_tui.ui.play.prompts import Option, Prompt, Prompter
from ddd_tui.ui.play.scene import Note, Scene
from ddd_tui.ui.screens.board import BoardScreen
from ddd_tui.ui.screens.page import GO_BACK
from ddd_tui.ui.screens.seating import start_over
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.painted import Pointed

_SLIDER = 44
_TURN_SECONDS = 0.9


class ReplayScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,backspace", "step(-1)", id="replay.back"),
        Binding("right", "step(1)", id="replay.on"),
        Binding("up,pageup", "rounds(-1)", id="replay.round_back"),
        Binding("down,pagedown", "rounds(1)", id="replay.round_on"),
        Binding("home", "rounds(-1000000)", id="replay.first"),
        Binding("end", "rounds(1000000)", id="replay.last"),
        Binding("enter,space", "play", id="replay.play"),
        Binding("t", "try_again", id="replay.try_again"),
        Binding("v", "review", id="replay.review"),
    ]

    def __init__(self, saved: Saved) -> None:
        super().__init__()
        self.saved = saved
        self.seats = saved.seats
        self.last = saved.record.position.turns
        self.turns = 0
        self.link = self.app.study.replay(saved.record)
        self._playback = Playback()
        self._running_on = False

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    def on_unmount(self) -> None:
        self.link.close()

    def on_screen_suspend(self) -> None:
        self._stop()

    def heading(self, scene: Scene) -> Line:
        return (Span(self.say("replay.title") + " · ", "dim"), *super().heading(scene))

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        return (
            KeyHint("arrows", "step"),
            KeyHint("enter", "pause" if self._running_on else "play", "enter"),
            KeyHint("t", "try_again", "t"),
            KeyHint("v", "review", "v"),
            GO_BACK,
        )

    def prompt_for(self, prompter: Prompter) -> Prompt:
        turns = len(prompter.scene.view.turns)
        here = turns * (_SLIDER - 1) // max(self.last, 1)
        slider = tuple(
            Span(
                "●" if cell == here else "─",
                "accent" if cell <= here else "dim",
                target=round(cell * self.last / (_SLIDER - 1)),
            )
            for cell in range(_SLIDER)
        )
        title = self.say("replay.turn", number=turns, total=self.last)
        return Prompt(title, (Option(slider), Option((Span(self.say("replay.jump"), "dim"),))))

    def action_step(self, turns: int) -> None:
        self._stop()
        self._seek(self.turns + turns)

    def action_rounds(self, rounds: int) -> None:
        self.action_step(rounds * len(self.saved.record.seating.order))

    def action_play(self) -> None:
        if self._running_on:
            self._stop()
        else:
            self._running_on = True
            self._run_on()
        self.fill()

    def action_review(self) -> None:
        from ddd_tui.ui.coach.review import ReviewScreen

        self.app.push_screen(ReviewScreen(self.saved))

    def action_try_again(self) -> None:
        record = self.saved.record.until(self.turns)
        if not record.position.finished:
            start_over(self.app, Saved("", second_try(record, self.saved.seat), datetime.now()))
        elif self.scene:
            self.present(replace(self.scene, note=Note(self.say("replay.over"))))

    def on_pointed(self, event: Pointed) -> None:
        if event.clicked and isinstance(event.target, int):
            self.action_step(event.target - self.turns)

    def _seek(self, turns: int) -> None:
        turns = max(0, min(turns, self.last))
        if turns != self.turns:
            self.turns = turns
            self._playback.skip()
            self.link.send(Seek(turns))

    def _stop(self) -> None:
        self._running_on = False
        self.workers.cancel_group(self, "run on")

    @work(group="run on", exclusive=True)
    async def _run_on(self) -> None:
        if self.turns == self.last:
            self._seek(0)
        while self.turns < self.last:
            self._seek(self.turns + 1)
            await asyncio.sleep(_TURN_SECONDS)
        self._running_on = False
        self.fill()

    async def _follow(self) -> None:
        async for update in self.link:
            if isinstance(update, Updated) and not self.link.behind:
                await self._show(update)

    async def _show(self, update: Updated) -> None:
        view = update.view
        scene = Scene(view, self.seats, update.happened, recent=bool(view.turns))
        narrator = scene.narrator(self.say)
        told = narrator.turn(view.turns[-1]) if view.turns else self.say("replay.opening")
        if view.position.finished:
            told = f"{told} {narrator.verdict()}"
        problems = self.app.take_problems()
        scene = replace(scene, note=Note(problems) if problems else Note(told, "text"))

        def show(beat: Beat) -> None:
            self.present(replace(scene, motion=beat.motion))

        if update.happened is Happened.MOVED:
            paced = beats(update, self.scene.view if self.scene else None, self.seats, self.speed)
            self._playback.slow_down()
            await self._playback.play([beat for beat in paced if beat.motion], show)
        self.present(scene)


def second_try(record: Record, seat: int | None) -> Record:
    """The same position as a game of its own, with new dice. Knowing the first try is a help."""
    players = list(record.players)
    if seat is not None:  # the other people are not here to play
        players = [
            Player(DEFAULT_LEVEL, player.name) if player.human and number != seat else player
            for number, player in enumerate(players)
        ]
    if not any(player.human for player in players):
        seat = record.seating.owner(record.position.colour) or 0
        players[seat] = players[seat]._replace(kind=HUMAN)
    fresh = Record(record.seating, tuple(players), record.length, record.steps)
    return marked_helped(fresh)
