"""The ladder of six horses, and the lesson that comes before each."""

from collections.abc import Awaitable, Callable

from textual import work
from textual.app import ComposeResult

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.progress import Progress
from ddd_tui.config.game import GameConfig
from ddd_tui.text import progress as words
from ddd_tui.text.lineup import simple_config
from ddd_tui.training import ladder
from ddd_tui.training.grading import catching_up
from ddd_tui.training.ladder import Rung
from ddd_tui.training.quiz import LessonQuiz
from ddd_tui.ui.screens.base import CHOOSE, CONFIRM, GO_BACK, REQUESTS, BaseScreen
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.screens.training.policy import QuizPolicy
from ddd_tui.ui.widgets.menu import Item, Menu
from ddd_tui.ui.widgets.training.ladder_menu import LadderMenu
from ddd_tui.ui.widgets.training.lesson_sheet import LessonSheet


class LadderScreen(BaseScreen[None]):
    """It stays under the duels that `open_game` opens, and grades them when they are over."""

    def __init__(
        self,
        progress: Progress,
        open_game: Callable[[GameConfig], Awaitable[None]],
        lesson: Rung | None = None,
    ) -> None:
        super().__init__()
        self._progress = progress
        self._open_game = open_game
        self._menu = LadderMenu()
        self._next: str | None = None
        self._first_lesson = lesson

    def body(self) -> ComposeResult:
        yield self._menu

    def fill(self) -> None:
        self.frame(self.say("menu.ladder"), CHOOSE, CONFIRM, GO_BACK)
        before, self._next = self._next, ladder.next_rung(self._progress).kind
        self._menu.show_progress(self._progress, at=None if before == self._next else self._next)

    def on_mount(self) -> None:
        if self._first_lesson:
            self.app.push_screen(LessonScreen(self._first_lesson), self._taught)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.start(self._catch_up, group="grading", exclusive=True)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        rung = next(rung for rung in ladder.rungs(self._progress) if rung.kind == event.id)
        self.app.push_screen(LessonScreen(rung), self._taught)

    def _taught(self, kind: str | None) -> None:
        if kind:
            self._race(kind)

    @work(group=REQUESTS)
    async def _race(self, kind: str) -> None:
        try:
            await self._open_game(simple_config(self.say, level=kind))
        except ProblemError as error:
            self._menu.add_problem(self.context.describe(error.problem))

    async def _catch_up(self) -> None:
        library, coach = self.context.library, self.context.coach
        try:
            async for progress in catching_up(library, coach, every_page=False):
                self._progress = progress
                self.fill()
        except ProblemError as error:
            self._menu.add_problem(self.context.describe(error.problem))


class LessonScreen(BaseScreen[str]):
    """How to beat one horse. It is dismissed with that horse's kind, to race it."""

    def __init__(self, rung: Rung) -> None:
        super().__init__()
        self._rung = rung
        self._menu = Menu(width=40)

    def body(self) -> ComposeResult:
        yield LessonSheet(self._rung)
        yield self._menu

    def fill(self) -> None:
        say, rung, name = self.say, self._rung, words.horse(self.say, self._rung)
        self.frame(say("ladder.lesson", number=rung.number), CHOOSE, CONFIRM, GO_BACK)
        items = [
            Item("try", say("ladder.try"), say("ladder.try_about"), shortcut="p"),
            Item("race", say("ladder.race", name=name), words.standing(say, rung), shortcut="g"),
        ]
        self._menu.offer(items, "race" if rung.lesson_taken and not self._menu.current else None)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.id == "race":
            self.finish(self._rung.kind)
        else:
            context, horse = self.context, words.horse(self.say, self._rung)
            quiz = LessonQuiz(context.library, context.coach, self._rung.kind, horse)
            self.app.push_screen(GameScreen(QuizPolicy(quiz)), self._tried)

    def _tried(self, problem: Problem | None) -> None:
        self._menu.offer([*self._menu.listing.items], "race")
        self._menu.add_problem(self.context.describe(problem))
