"""The ladder of six horses, and the lesson that comes before each."""

from contextlib import suppress

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import Progress
from ddd_tui.pages.blocks.common import Choices, Item
from ddd_tui.pages.blocks.training import HorseLesson, Ladder
from ddd_tui.pages.board.quizzing import quiz_page
from ddd_tui.pages.page import Go, Open, Page, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, PageView
from ddd_tui.text import progress as words
from ddd_tui.text.lineup import simple_config
from ddd_tui.training import ladder
from ddd_tui.training.grading import catching_up
from ddd_tui.training.ladder import Rung
from ddd_tui.training.quiz import LessonQuiz


class LadderPage(Page):
    """It stays under its duels, and grades them when they are over."""

    address = "/ladder"

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._progress = Progress()
        self._grading = True

    async def load(self) -> None:
        self._grading = True
        with suppress(ProblemError):  # grading says what is wrong
            self._take(await self.user.library.progress())

    async def follow(self) -> None:
        try:
            async for progress in catching_up(self.user.library, self.user.coach, every_page=False):
                self._take(progress)
                self.changed()
        except ProblemError as error:
            self.tell(error.problem)
        self._grading = False
        self.changed()

    def view(self) -> PageView:
        rungs = ladder.rungs(self._progress)
        duels = {rung: tuple(words.duel_figures(self._progress, rung)) for rung in rungs}
        standing = words.ladder_line(self.say, self._progress)
        block = Ladder(tuple(map(self._item, rungs)), standing=standing, duels=duels)
        return PageView(self.say("menu.ladder"), (block,), loading=self._grading)

    async def act(self, action: Action) -> Go:
        return Open(f"/ladder/{action.id}")

    def _take(self, progress: Progress) -> None:
        self._progress, horse = progress, str(ladder.next_rung(progress).number)
        if not self.focus or self.focus.id != horse:
            self.focus = Focus(horse)

    def _item(self, rung: Rung) -> Item:
        say, standing = self.say, words.standing(self.say, rung)
        spoken = f"{words.horse(say, rung)}. {words.habit(say, rung)} {standing}"
        if played := ", ".join(words.duel_figures(self._progress, rung)[: rung.duels]):
            spoken += f" {say('progress.history', figures=played)}"
        return Item(
            str(rung.number),
            words.horse(say, rung),
            standing,
            link=f"/ladder/{rung.number}",
            spoken=spoken,
        )


class LessonPage(Page):
    """How to beat one horse."""

    def __init__(self, user: User, number: str) -> None:
        super().__init__(user)
        self.address = f"/ladder/{number}"
        self._rung = ladder.rungs(Progress())[int(number) - 1]

    async def load(self) -> None:
        with suppress(ProblemError):  # the ladder says what is wrong
            self._rung = ladder.rungs(await self.user.library.progress())[self._rung.number - 1]
        if self._rung.lesson_taken:
            self.focus = Focus("race")

    def view(self) -> PageView:
        say, rung = self.say, self._rung
        items = (
            Item("try", say("ladder.try"), say("ladder.try_about")),
            Item(
                "race", say("ladder.race", name=words.horse(say, rung)), words.standing(say, rung)
            ),
        )
        return PageView(
            say("ladder.lesson", number=rung.number), (HorseLesson(rung), Choices(items))
        )

    async def act(self, action: Action) -> Go:
        if action.id == "race":
            return Replace("/table", simple_config(self.say, level=self._rung.kind))
        self.focus = Focus("race")
        return Open(f"{self.address}/try")


def try_lesson(user: User, number: str) -> Page:
    rung = ladder.rungs(Progress())[int(number) - 1]
    quiz = LessonQuiz(user.library, user.coach, rung.kind, words.horse(user.say, rung))
    return quiz_page(user, f"/ladder/{number}/try", quiz)
