"""The game screen's policy for the tutorial."""

from dataclasses import replace

from textual.app import ComposeResult

from ddd_tui.bus.updates import Happened, Updated
from ddd_tui.engine import Move, Player, Roll, read_record
from ddd_tui.engine.outcomes import outcome
from ddd_tui.text.lineup import named, simple_config
from ddd_tui.ui.drawing.text import Line, Span
from ddd_tui.ui.model.cursors import Picking
from ddd_tui.ui.model.lessons import CLOSING, SCRIPT, STEPS, When, lesson_at
from ddd_tui.ui.model.scene import Scene
from ddd_tui.ui.screens.game.policy import GamePolicy
from ddd_tui.ui.screens.messages import PlayInstead
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.board import Board
from ddd_tui.ui.widgets.lesson_card import LessonCard, LessonText


class TutorialPolicy(GamePolicy[None]):
    """A scripted game with a lesson above the board. Only the script's moves are accepted.

    It stores nothing, and ends with the offer of a real game, unless one is waiting already.
    """

    CLASSES = "-tutorial"
    MAY_RESIGN = False

    def __init__(self, *, offers_game: bool = True) -> None:
        self._offers_game = offers_game
        self._script = read_record(SCRIPT)
        self._moves = dict(self._script.history())
        self._card = LessonCard()
        self._step = STEPS[0]

    async def run(self) -> None:
        you, rival = self._script.players
        players = named(self.say, (you, Player(rival.kind, self.say("lesson.rival"))))
        link = self.screen.context.study.practise(replace(self._script, players=players), seat=0)
        await self.game.follow(link)

    async def show(self, update: Updated) -> None:
        game, view, position = self.game, update.view, update.view.position
        moved = update.happened is Happened.MOVED
        if moved and position.round > 1:
            self._card.show(LessonText())
        await game.play_through(update)
        scene = Scene(view, game.seats, recent=moved)
        if view.asks(game.seats):
            asked = When.PLACING if position.roll else When.PICKING
            self._teach(lesson_at(position.turns + 1, asked))
        elif position.roll and (step := lesson_at(position.turns + 1, When.ROLLED)):
            move = self._moves[position]
            assert not isinstance(move, Roll)
            self._teach(step)
            title, preview = self.say("lesson.forced"), outcome(position, move)
            await game.ask(scene, title, "lesson.place", about=preview)
        elif moved and (step := lesson_at(position.turns, When.MOVED)):
            self._teach(step)
            await game.ask(scene, self.say("lesson.ready"), "lesson.next")

    async def decided(self, scene: Scene) -> None:
        for step in CLOSING[:-1]:
            self._teach(step)
            await self.game.ask(scene, self.say("lesson.ready"), "lesson.next")
        self._teach(CLOSING[-1])
        replies = ("lesson.play", "podium.menu") if self._offers_game else ("lesson.next",)
        reply = await self.game.ask(scene, self.say("lesson.done"), *replies)
        if reply == "lesson.play":
            self.screen.app.post_message(PlayInstead(simple_config(self.say, level="beginner")))
        self.screen.finish(None)

    def accepts(self, step: Move | Roll) -> bool:
        scene = self.game.scene
        assert scene
        if step == self._moves.get(scene.view.position):
            return True
        self._card.show(LessonText(self._step, again=True))
        if isinstance(scene.cursor, Picking):
            self.game.present(replace(scene, cursor=self.game.cursor_for(scene.view)))
        return False

    def body(self, board: Board) -> ComposeResult:
        yield self._card
        yield board

    def heading(self, scene: Scene, usual: Line) -> Line:
        number = STEPS.index(self._step) + 1
        return (Span(self.say("lesson.progress", number=number, total=len(STEPS))),)

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        kept = (hint for hint in super().hints(scene) if hint.name not in ("esc", "x"))
        return (*kept, KeyHint("esc", "skip_tutorial", "escape"))

    def buttons(self, scene: Scene) -> tuple[KeyHint, ...]:
        kept = (button for button in super().buttons(scene) if button.name not in ("esc", "x"))
        return (*kept, KeyHint("esc", "leave", "escape"))

    def _teach(self, step: str | None) -> None:
        if step:
            self._step = step
            self._card.show(LessonText(step))
            self.screen.fill()
