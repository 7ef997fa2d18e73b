"""What the daily puzzles, practice and the ladder's lessons have in common."""

from dataclasses import replace
from typing import NamedTuple, Protocol

from ai.accuracy import ABOUT_EQUAL
from ai.coach import Coach
from ai.findings import LESSON, Hint, PuzzleKey
from ai.ladder import RUNGS
from ddd_tui.bus.interfaces import Library
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.progress import Progress
from ddd_tui.engine import Move, Player, Position
from ddd_tui.engine.variation import Variation


class Verdict(NamedTuple):
    """An answer, and what the coach makes of it."""

    played: Move
    right: bool
    hint: Hint


class Quiz(Protocol):
    """Positions to answer, one after another. Both methods raise `ProblemError` for the coach."""

    @property
    def unsaved(self) -> Problem | None:
        """Why answers are not being stored, if they are not. The quiz goes on all the same."""

    async def next(self) -> Variation | None:
        """It ends at a decision, which is the mover's. `None` when there is no more."""

    async def answer(self, move: Move) -> Verdict:
        """Answer the position that `next` gave last."""


async def judge(coach: Coach, position: Position, move: Move) -> Verdict:
    hint = await coach.hint(position)
    return Verdict(move, hint.chance(hint.best) - hint.chance(move) < ABOUT_EQUAL, hint)


class KeptProgress:
    """A player's progress, which goes on in memory while it cannot be read or stored."""

    def __init__(self, library: Library) -> None:
        self.now = Progress()
        self.unsaved: Problem | None = None
        self._library = library

    async def load(self) -> None:
        try:
            self.now = (await self._library.progress()).merged(self.now)
        except ProblemError as error:
            self.unsaved = error.problem

    async def add(self, news: Progress) -> None:
        self.now = self.now.merged(news)
        try:
            self.now = await self._library.add_progress(self.now if self.unsaved else news)
            self.unsaved = None
        except ProblemError as error:
            self.unsaved = error.problem


class LessonQuiz:
    """The one position that goes with the lesson before an opponent of the ladder."""

    def __init__(self, library: Library, coach: Coach, rung: str, horse: str) -> None:
        self._horse = Player(rung, horse)
        self._kept, self._coach, self._rung = KeptProgress(library), coach, rung
        self._answered = False
        self._key = PuzzleKey(LESSON, RUNGS.index(rung) + 1)

    @property
    def unsaved(self) -> Problem | None:
        return self._kept.unsaved

    async def next(self) -> Variation | None:
        if self._answered:
            return None
        record = (await self._coach.puzzle(self._key)).record
        return replace(Variation.of(record), players=(record.players[0], self._horse))

    async def answer(self, move: Move) -> Verdict:
        record = (await self._coach.puzzle(self._key)).record
        verdict = await judge(self._coach, record.position, move)
        self._answered = True
        await self._kept.add(Progress(lessons=frozenset([self._rung])))
        return verdict
