"""A guided game on the real board. The practice table follows its script for dice and rival."""

from dataclasses import replace
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region

from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Player, Record, Roll, read_record
from ddd_tui.engine.outcomes import outcome
from ddd_tui.text.lineup import named
from ddd_tui.ui.base import PlayerApp
from ddd_tui.ui.coach.lessons import CLOSING, SCRIPT, STEPS, When, lesson_at
from ddd_tui.ui.drawing.canvas import Canvas
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.play.cursors import Picking
from ddd_tui.ui.play.scene import Scene
from ddd_tui.ui.screens.game import GameScreen
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.painted import Painted


class Teaching(NamedTuple):
    step: str = ""
    again: bool = False


class LessonCard(Painted[Teaching]):
    def paint(self, canvas: Canvas, state: Teaching) -> None:
        if not state.step:
            return
        canvas.fill(canvas.region, "select")
        text = self.say(f"lesson.{state.step}_again" if state.again else f"lesson.{state.step}")
        top, width = int(canvas.height > 2), min(canvas.width - 2, 114)
        area = Region((canvas.width - width) // 2, top, width, canvas.height - top)
        canvas.paragraph(area, text, "accent bold" if state.again else "text bold")


class TutorialScreen(GameScreen):
    """Dismisses with "play" if the player asks for a real game next."""

    def __init__(self, app: PlayerApp) -> None:
        script = read_record(SCRIPT)
        rival = Player(script.players[1].kind, app.say("lesson.rival"))
        self.script: Record = replace(script, players=named(app.say, (script.players[0], rival)))
        self._moves = dict(self.script.history())
        self._teaching = Teaching()
        super().__init__(app.study.practise(self.script, seat=0))

    def body(self) -> ComposeResult:
        yield LessonCard()
        yield from super().body()

    def heading(self, scene: Scene) -> Line:
        number = STEPS.index(self._teaching.step or STEPS[0]) + 1
        return (Span(self.say("lesson.progress", number=number, total=len(STEPS))),)

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        kept = (hint for hint in super().hints(scene) if hint.name != "esc")
        return (*kept, KeyHint("esc", "skip_tutorial", "escape"))

    async def show(self, update: Updated) -> None:
        view, position = update.view, update.view.position
        if update.happened is Happened.MOVED and position.round > 1:
            self.query_one(LessonCard).show(Teaching())
        asked = When.PLACING if position.roll else When.PICKING
        await super().show(update)
        scene = Scene(view, self.link.seats, recent=update.happened is Happened.MOVED)
        if view.asks(self.link.seats):
            self._teach(lesson_at(position.turns + 1, asked))
        elif position.roll and (step := lesson_at(position.turns + 1, When.ROLLED)):
            move = self._moves[position]
            assert not isinstance(move, Roll)
            self._teach(step)
            title, preview = self.say("lesson.forced"), outcome(position, move)
            await self.ask(scene, title, "lesson.place", about=preview)
        elif update.happened is Happened.MOVED and (step := lesson_at(position.turns, When.MOVED)):
            self._teach(step)
            await self.ask(scene, self.say("lesson.ready"), "lesson.next")

    async def decided(self, scene: Scene) -> None:
        for step in CLOSING[:-1]:
            self._teach(step)
            await self.ask(scene, self.say("lesson.ready"), "lesson.next")
        self._teach(CLOSING[-1])
        reply = await self.ask(scene, self.say("lesson.done"), "lesson.play", "podium.menu")
        self.finish("play" if reply == "lesson.play" else None)

    def answer(self, step: Move | Roll) -> None:
        assert self.scene
        view: View = self.scene.view
        if step == self._moves[view.position]:
            super().answer(step)
            return
        self.query_one(LessonCard).show(self._teaching._replace(again=True))
        if isinstance(self.scene.cursor, Picking):
            self.present(replace(self.scene, cursor=self.cursor_for(view)))

    def _teach(self, step: str | None) -> None:
        if step:
            self._teaching = Teaching(step)
            self.query_one(LessonCard).show(self._teaching)
            self.retitle()
