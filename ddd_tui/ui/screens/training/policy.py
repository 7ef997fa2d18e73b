"""The game screen's policies for puzzles: answering them, and looking back at a day's."""

import asyncio
from contextlib import closing
from dataclasses import replace

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Roll
from ddd_tui.engine.outcomes import outcome
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text import quiz as words
from ddd_tui.training.daily import DailyQuiz
from ddd_tui.training.quiz import Quiz, Verdict
from ddd_tui.ui.drawing.text import Line, Span, pad, width_of
from ddd_tui.ui.model.cursors import Asking, Ranked, Rated
from ddd_tui.ui.model.scene import Note, Scene
from ddd_tui.ui.screens.base import GO_BACK, NEXT, PREVIOUS
from ddd_tui.ui.screens.game.policy import GamePolicy
from ddd_tui.ui.widgets.bars import KeyHint

_CONFIRMING = ("enter", "space")
_COMPARE = KeyHint("up_down", "compare", "down")
_GO_ON = KeyHint("enter", "next", "enter")
_RULES = KeyHint("question", "rules", "question_mark")


class VerdictPolicy(GamePolicy[Problem]):
    """Shows an answer beside the best move. The screen is dismissed with whatever went wrong."""

    MAY_RESIGN = False
    CLASSES = "-puzzle"

    _title = ""

    @property
    def _explaining(self) -> bool:
        return bool(self.game.scene and isinstance(self.game.scene.cursor, Ranked))

    def takes_pointer(self, target: object, clicked: bool) -> bool:
        if self._explaining:
            self.game.steer(lambda cursor: cursor.point(target, clicked=False))
        return self._explaining

    def heading(self, scene: Scene, usual: Line) -> Line:
        return (Span(self._title, "accent bold"),)

    def _explain(self, view: View, verdict: Verdict) -> None:
        say, position = self.say, view.position
        compared = words.compared(say, verdict)
        width = max(width_of([Span(label)]) for _, label, _ in compared)
        rows = tuple(
            Rated(outcome(position, move), f"{pad(label, width)} {chance:>5}")
            for move, label, chance in compared
        )
        reason = words.why(say, position, verdict)
        assert position.mover is not None
        cursor = Ranked(words.verdict_title(say, verdict), rows, reason)
        self.game.present(Scene(view, frozenset([position.mover]), cursor=cursor))

    def _compare(self) -> None:
        self.game.steer(lambda cursor: cursor.step(0, 1))


class QuizPolicy(VerdictPolicy):
    """Poses one position after another, takes one answer to each, and says why."""

    def __init__(self, quiz: Quiz) -> None:
        self._quiz = quiz
        self._moves = asyncio.Queue[Move]()
        self._understood = asyncio.Event()
        self._deliberate = False
        """Whether the player has done more at this position than press Enter, or click once."""
        self._has_clicked = False

    async def run(self) -> None:
        try:
            while record := await self._quiz.next():
                self._title, self._deliberate = words.title(self.say, self._quiz), False
                self._has_clicked = False
                link = self.screen.context.study.pose(record)
                await first_of(self.game.follow(link), self._take_answer())
        except ProblemError as error:
            self.screen.finish(error.problem)
        else:
            self.leave()

    def leave(self) -> None:
        self.screen.finish(self._quiz.unsaved)

    def takes_key(self, key: str) -> bool:
        if not self._explaining:
            if key == "h" and (scene := self.game.scene):
                self.game.present(replace(scene, note=Note(self.say("puzzle.no_hint"))))
                return True
            self._note_input(key not in _CONFIRMING)
            return False
        if key in _CONFIRMING:
            self._understood.set()
        elif key in ("up", "down", "left", "right"):
            self._compare()
        return key not in ("escape", "question_mark", "f1", "i", "pageup", "pagedown")

    def takes_pointer(self, target: object, clicked: bool) -> bool:
        if clicked and target is not None:
            self._note_input(self._has_clicked)
            self._has_clicked = not self._explaining
        return super().takes_pointer(target, clicked)

    def accepts(self, step: Move | Roll) -> bool:
        if not (self._explaining or isinstance(step, Roll)):
            self._moves.put_nowait(step)
            self.game.suspend_cursor()
        return False

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        if self._explaining:
            return (_COMPARE, _GO_ON, GO_BACK)
        kept = (hint for hint in super().hints(scene) if hint.name not in ("esc", "x"))
        answer = KeyHint("enter", "answer", "enter")
        return (*(answer if hint.purpose in ("roll", "place") else hint for hint in kept), GO_BACK)

    def buttons(self, scene: Scene) -> tuple[KeyHint, ...]:
        return (_GO_ON if self._explaining else _RULES, GO_BACK)

    def _note_input(self, deliberate: bool) -> None:
        if self.game.scene and not isinstance(self.game.scene.cursor, Asking):
            self._deliberate |= deliberate

    async def _take_answer(self) -> None:
        while not await self._is_meant(move := await self._moves.get()):
            continue
        verdict = await self._quiz.answer(move)
        assert self.game.scene
        self._understood.clear()
        self._explain(self.game.scene.view, verdict)
        await self._understood.wait()

    async def _is_meant(self, move: Move) -> bool:
        """There is only one try, so neither Enter alone nor one stray click may spend it."""
        game, scene = self.game, self.game.scene
        assert scene
        if self._deliberate:
            return True
        about, options = outcome(scene.view.position, move), ("tutor.again", "puzzle.sure")
        if await game.ask(scene, self.say("puzzle.ask_sure"), *options, about=about) == options[1]:
            game.suspend_cursor()
            return True
        game.present(replace(scene, cursor=game.cursor_for(scene.view)))
        return False


class LookBackPolicy(VerdictPolicy):
    """Goes round the puzzles of a day that have been answered."""

    PLAYS = False

    def __init__(self, quiz: DailyQuiz, number: int) -> None:
        self._quiz = quiz
        self._number = number

    async def run(self) -> None:
        try:
            record, verdict = await self._quiz.look_back(self._number)
        except ProblemError as error:
            self.screen.finish(error.problem)
            return
        self._title = words.puzzle_title(self.say, self._number)
        with closing(self.screen.context.study.pose(record)) as link:
            self._explain((await anext(link)).view, verdict)

    def takes_key(self, key: str) -> bool:
        if key in ("left", "right", *_CONFIRMING):
            step = -1 if key == "left" else 1
            self._number = (self._number - 1 + step) % len(self._quiz.answers.answers) + 1
            self.screen.start(self.run, group="look back", exclusive=True)
        elif key in ("up", "down"):
            self._compare()
        else:
            return False
        return True

    def hints(self, scene: Scene) -> tuple[KeyHint, ...]:
        return (_COMPARE, KeyHint("left_right", "next", "right"), GO_BACK)

    def buttons(self, scene: Scene) -> tuple[KeyHint, ...]:
        return (NEXT, PREVIOUS, GO_BACK)
