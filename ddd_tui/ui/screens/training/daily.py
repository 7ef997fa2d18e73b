"""Today's five: how they have gone, the streak, and the line to paste."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date

from textual.app import ComposeResult

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.progress import PuzzleScore
from ddd_tui.text import quiz as words
from ddd_tui.training.daily import DailyQuiz
from ddd_tui.training.practice import PracticeQuiz
from ddd_tui.ui.screens.base import (
    CHOOSE,
    CONFIRM,
    DATE_CHECK_SECONDS,
    GO_BACK,
    REQUESTS,
    BaseScreen,
)
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.screens.training.policy import LookBackPolicy, QuizPolicy, VerdictPolicy
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.painted import Pointed
from ddd_tui.ui.widgets.training.day_sheet import DayFigures, DaySheet

Scores = Callable[[date], Awaitable[tuple[PuzzleScore, ...]]]


class DailyScreen(BaseScreen[None]):
    """For a quiz that is loaded. It lies under the board until the five are answered or left."""

    def __init__(self, quiz: DailyQuiz, scores: Scores | None) -> None:
        super().__init__()
        self._quiz = quiz
        self._fetch_scores = scores
        self._scores: tuple[PuzzleScore, ...] = ()
        self._sheet = DaySheet()
        self._menu = Menu(width=40)
        self._copied = False
        self.context.parting = self._line_to_paste

    def body(self) -> ComposeResult:
        yield self._sheet
        yield self._menu

    def on_mount(self) -> None:
        self.set_interval(DATE_CHECK_SECONDS, self.fill)
        if self._quiz.answers.complete:
            self._take_stock(self._quiz.unsaved)
        else:
            self._go_on()

    def fill(self) -> None:
        say, day = self.say, self._quiz.answers
        title = say("menu.puzzles") if day.day == date.today() else say("puzzle.other_day")
        self.frame(f"{title} · {day.day}", CHOOSE, CONFIRM, GO_BACK)
        self._sheet.show(DayFigures(day, self._quiz.streak, self._scores))
        look = Item("look", say("puzzle.look"), say("puzzle.look_about"), shortcut="v")
        items = [look] if day.answers else []
        if day.complete:
            label = say("share.copied" if self._copied else "puzzle.copy")
            about = "puzzle.paste" if self.context.display.in_browser else "puzzle.copy_about"
            items.insert(0, Item("copy", label, say(about), shortcut="c"))
        else:
            items.insert(0, Item("go_on", say("lesson.next"), say("puzzle.go_on_about")))
        practice = Item("practice", say("menu.practice"), say("menu.practice_about"), shortcut="e")
        if self._quiz.today < date.today():
            items.insert(0, Item("today", say("menu.puzzles"), say("puzzle.new_day")))
        self._menu.offer([*items, practice])

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id == "go_on":
            self._go_on()
        elif event.id == "today":
            self.start(self._begin_today, group=REQUESTS)
        elif event.id == "copy":
            self._copy()
        elif event.id == "look":
            self._open(LookBackPolicy(self._quiz, 1))
        else:
            self._open(QuizPolicy(PracticeQuiz(self.context.library, self.context.coach)))

    def on_pointed(self, event: Pointed) -> None:
        if event.clicked and isinstance(event.target, int):
            self._open(LookBackPolicy(self._quiz, event.target))

    async def _begin_today(self) -> None:
        self._quiz = DailyQuiz(self.context.library, self.context.coach)
        self._scores, self._copied = (), False
        await self._quiz.load()
        self._go_on()

    def _go_on(self) -> None:
        def left(problem: Problem | None) -> None:
            self._take_stock(problem)
            if self._quiz.answers.complete:
                self._copy()

        self.app.push_screen(GameScreen(QuizPolicy(self._quiz)), left)

    def _open(self, policy: VerdictPolicy) -> None:
        self.app.push_screen(GameScreen(policy), self._tell)

    def _take_stock(self, problem: Problem | None) -> None:
        self._tell(problem)
        self.start(self._look_at_scores)

    def _tell(self, problem: Problem | None) -> None:
        self._menu.add_problem(self.context.describe(problem))

    def _line_to_paste(self) -> str:
        day = self._quiz.answers
        return words.share_line(day, unicode=self.context.look.unicode) if day.complete else ""

    def _copy(self) -> None:
        self.context.display.copy(self.app, self._line_to_paste())
        self._copied = True
        self.fill()

    async def _look_at_scores(self) -> None:
        if self._fetch_scores:
            with suppress(ProblemError):  # the player's own result stands without them
                self._scores = await self._fetch_scores(self._quiz.answers.day)
                self.fill()
