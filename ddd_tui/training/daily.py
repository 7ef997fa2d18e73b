"""A day's five puzzles, and the streak."""

from datetime import date

from ai.coach import Coach
from ai.findings import PuzzleKey
from ddd_tui.bus.interfaces import Library
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.progress import PUZZLES_A_DAY, Progress, PuzzleAnswer, PuzzleDay
from ddd_tui.engine import Move, legal_moves
from ddd_tui.engine.variation import Variation
from ddd_tui.training.quiz import KeptProgress, Verdict, judge


def keys_of(day: date) -> list[PuzzleKey]:
    """The easiest first."""
    return [PuzzleKey(day.isoformat(), level) for level in range(1, PUZZLES_A_DAY + 1)]


def streak(progress: Progress, today: date) -> int:
    """The days in a row on which all five were answered, up to today or else yesterday."""
    kept = {(today - each.day).days for each in progress.days if each.complete and not each.late}
    start = ago = 0 if 0 in kept else 1
    while ago in kept:
        ago += 1
    return ago - start


class DailyQuiz:
    """A `Quiz` that goes on from the first puzzle that has no answer. Each is answered once."""

    def __init__(self, library: Library, coach: Coach, day: date | None = None) -> None:
        self.today = date.today()
        self.number = 0
        """Of the puzzle that `next` gave last, from 1."""
        self._day = day or self.today
        self._kept, self._coach = KeptProgress(library), coach

    @property
    def unsaved(self) -> Problem | None:
        return self._kept.unsaved

    @property
    def answers(self) -> PuzzleDay:
        return self._kept.now.day(self._day)

    @property
    def streak(self) -> int:
        return streak(self._kept.now, self.today)

    async def load(self) -> None:
        await self._kept.load()

    async def next(self) -> Variation | None:
        await self.load()  # another window may have gone on
        if self.answers.complete:
            return None
        self.number = len(self.answers.answers) + 1
        return await self._puzzle(self.number)

    async def answer(self, move: Move) -> Verdict:
        """If another window has answered meanwhile, the verdict is on that answer."""
        verdict = await judge(self._coach, (await self._puzzle(self.number)).position, move)
        answer = PuzzleAnswer(str(move), verdict.right)
        answers = (*self.answers.answers[: self.number - 1], answer)
        late = self._day < self.today
        await self._kept.add(Progress(days=(PuzzleDay(self._day, answers, late),)))
        if self.answers.answers[self.number - 1] == answer:
            return verdict
        return (await self.look_back(self.number))[1]

    async def look_back(self, number: int) -> tuple[Variation, Verdict]:
        """A puzzle that has been answered, counted from 1, and the verdict on that answer."""
        puzzle, given = await self._puzzle(number), self.answers.answers[number - 1]
        moves = {str(move): move for move in legal_moves(puzzle.position)}
        if given.move not in moves:  # it was given to another release's puzzle
            raise ProblemError("puzzle.changed")
        return puzzle, await judge(self._coach, puzzle.position, moves[given.move])

    async def _puzzle(self, number: int) -> Variation:
        return Variation.of((await self._coach.puzzle(keys_of(self._day)[number - 1])).record)
