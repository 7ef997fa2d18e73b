"""Today's five: how they have gone, the streak, and the line to paste. And practice."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta

from ai.accuracy import MistakeKind
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import Progress, PuzzleScore
from ddd_tui.pages.addresses import address_of
from ddd_tui.pages.blocks.common import Choices, Item, Lineup, Phrase
from ddd_tui.pages.blocks.training import Day
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.page import BoardPage
from ddd_tui.pages.board.quizzing import LookingBack, quiz_page
from ddd_tui.pages.page import Go, Open, Page, Replace
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Focus, PageView
from ddd_tui.runtime.timers import each_new_day
from ddd_tui.text import quiz as words
from ddd_tui.text.accuracy import mistake_words
from ddd_tui.training.daily import DailyQuiz
from ddd_tui.training.practice import PracticeQuiz
from ddd_tui.training.rating import weakest_kind


class DayPage(Page):
    """It lies under the board until the five are answered or left."""

    def __init__(self, user: User, day: str = "") -> None:
        super().__init__(user)
        self.address = address_of("puzzles", day)
        self._quiz = _quiz_of(user, day)
        self._scores: tuple[PuzzleScore, ...] = ()
        self._answering = False
        """Whether it has led to a puzzle."""

    async def load(self) -> None:
        await self._quiz.load()
        self.tell(self._quiz.unsaved)
        if self.user.online:
            with suppress(ProblemError):  # the player's own result stands without them
                self._scores = await self.user.lobby.puzzle_scores(self._quiz.answers.day)
        self.user.parting = self._share or self.user.parting

    async def follow(self) -> None:
        await each_new_day(self.changed)

    def view(self) -> PageView:
        say, day, share = self.say, self._quiz.answers, self._share
        items = [Item("today", say("menu.puzzles"), say("puzzle.new_day"))]
        items *= self._quiz.today < date.today()
        if share:
            items.append(Item("copy", say("puzzle.copy"), say("puzzle.copy_about"), copies=share))
        else:
            items.append(Item("arrive", say("lesson.next"), say("puzzle.go_on_about")))
        if day.answers:
            items.append(Item("look", say("puzzle.look"), say("puzzle.look_about")))
        items.append(
            Item("practice", say("menu.practice"), say("menu.practice_about"), link="/practice")
        )
        midnight = datetime.combine(date.today() + timedelta(days=1), time())
        block = Day(
            day,
            words.day_result(say, day),
            words.streak_line(say, self._quiz.streak),
            words.scores_line(say, self._scores),
            share,
            say("puzzle.next_five", when=say.time(midnight)) if day.day == date.today() else "",
            just_finished=self._answering and day.complete,
        )
        title = say("menu.puzzles") if day.day == date.today() else say("puzzle.other_day")
        ends = self._answering or self.user.scripted
        return PageView(f"{title} · {day.day}", (block, Choices(tuple(items))), ends=ends)

    async def act(self, action: Action) -> Go:
        day = self._quiz.answers
        match action.id:
            case "arrive" if not day.complete:
                self._answering = True
                return Open(f"/puzzles/{day.day}/next", self._quiz)
            case "look":
                number = min(max(action.number, 1), len(day.answers))
                return Open(f"/puzzles/{day.day}/{number}", self._quiz)
            case "today":
                return Replace("/puzzles", action="arrive")
            case "practice":
                return Open("/practice")
        return None

    @property
    def _share(self) -> str:
        day = self._quiz.answers
        return words.share_line(day, unicode=self.user.unicode) if day.complete else ""


def next_puzzle(user: User, day: str, given: DailyQuiz | None = None) -> Page:
    return quiz_page(user, f"/puzzles/{day}/next", given or _quiz_of(user, day))


async def look_back(user: User, day: str, number: str, given: DailyQuiz | None = None) -> Page:
    quiz = given or _quiz_of(user, day)
    await quiz.load()
    if int(number) > len(quiz.answers.answers):
        raise ProblemError("page.unknown")
    game = ShownGame(user)
    return BoardPage(f"/puzzles/{day}/{number}", game, LookingBack(game, quiz, int(number)))


def practice(user: User, kind: str = "") -> Page:
    if kind not in ("", *MistakeKind):
        raise ProblemError("page.unknown")
    quiz = PracticeQuiz(user.library, user.coach, MistakeKind(kind) if kind else None)
    return quiz_page(user, address_of("practice", kind), quiz)


class KindsPage(Page):
    """Which kind of mistake to practise. The cursor begins on the weakest."""

    address = "/practice/kinds"
    _progress = Progress()

    async def load(self) -> None:
        with suppress(ProblemError):  # practice itself says what is wrong
            self._progress = await self.user.library.progress()
        if weakest := weakest_kind(self._progress):
            self.focus = Focus(weakest)

    def view(self) -> PageView:
        items = tuple(map(self._item, MistakeKind))
        return PageView(self.say("practice.kinds"), (Lineup(), Choices(items)))

    async def act(self, action: Action) -> Go:
        return Open(address_of("practice", action.id))

    def _item(self, kind: MistakeKind) -> Item:
        say, score, name = self.say, self._progress.kinds.get(kind), mistake_words(self.say, kind)
        about = say("practice.score", **score._asdict()) if score else say("practice.untried")
        badge = (Phrase(say("practice.weakest"), "danger"),) * (
            kind == weakest_kind(self._progress)
        )
        label, link = name[0].upper() + name[1:], address_of("practice", kind)
        return Item(kind, label, about, badge, link=link, spoken=f"{label}. {about}")


def _quiz_of(user: User, day: str) -> DailyQuiz:
    try:
        wanted = date.fromisoformat(day) if day else None
    except ValueError:
        raise ProblemError("page.unknown") from None
    if wanted and user.online and wanted > date.today():  # members' results are compared
        raise ProblemError("page.unknown")
    return DailyQuiz(user.library, user.coach, wanted)
