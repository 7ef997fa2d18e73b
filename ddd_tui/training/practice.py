"""Puzzles without end: first the player's own mistakes, and then new ones at their level."""

import os
from collections.abc import AsyncIterator
from contextlib import suppress

from ai.coach import Coach
from ai.findings import PuzzleKey
from ddd_tui.bus.interfaces import Library
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.progress import PUZZLES_A_DAY, PracticeLevel, Progress
from ddd_tui.bus.saves import PastGame
from ddd_tui.engine import Move, Record, legal_moves
from ddd_tui.training import figures
from ddd_tui.training.grading import caught_up
from ddd_tui.training.quiz import KeptProgress, Verdict, judge

_MISTAKES_A_GAME = 2
_UP, _DOWN = 1 / 3, 2 / 3
"""The level's steps, which settle where two answers in three are right."""
_FIRST_LEVELS = (75, 86, 95, 98)
"""The accuracies from which somebody begins at level 2, 3, 4 and 5."""


class PracticeQuiz:
    """A `Quiz`. Each mistake comes once."""

    def __init__(self, library: Library, coach: Coach) -> None:
        self.own_game: PastGame | None = None
        """The game that the latest position is from, if it is one of the player's mistakes."""
        self._library, self._coach = library, coach
        self._kept = KeptProgress(library)
        self._mistakes = self._own_mistakes()
        self._asked: Record | None = None

    @property
    def unsaved(self) -> Problem | None:
        return self._kept.unsaved

    @property
    def level(self) -> int:
        """From 1 to 5, as a day's puzzles are."""
        return int(self._exact_level + 0.01)  # three thirds must make a whole

    async def next(self) -> Record:
        self.own_game, record = await anext(self._mistakes, None) or (None, None)
        key = PuzzleKey(os.urandom(8).hex(), self.level)
        self._asked = record or (await self._coach.puzzle(key)).record
        return self._asked

    async def answer(self, move: Move) -> Verdict:
        assert self._asked
        verdict = await judge(self._coach, self._asked, move)
        if self.own_game:
            news = Progress(practised=frozenset([(self.own_game.id, len(self._asked.steps))]))
        else:
            level = self._exact_level + (_UP if verdict.right else -_DOWN)
            level = min(max(level, 1), PUZZLES_A_DAY + _DOWN)
            news = Progress(practice=PracticeLevel(self._kept.now.practice.answered + 1, level))
        await self._kept.add(news)
        return verdict

    @property
    def _exact_level(self) -> float:
        progress = self._kept.now
        if progress.practice.answered:
            return min(max(progress.practice.level, 1), PUZZLES_A_DAY + _DOWN)
        accuracy = figures.form(progress, figures.GameSize.DUEL).accuracy or 0
        return 1 + sum(accuracy >= least for least in _FIRST_LEVELS)

    async def _own_mistakes(self) -> AsyncIterator[tuple[PastGame, Record]]:
        games: dict[str, PastGame] = {}
        with suppress(ProblemError):  # then there are only new puzzles
            await caught_up(self._library, self._coach)
            games = {game.id: game for game in (await self._library.games()).games}
        await self._kept.load()
        for grade in self._kept.now.grades[: figures.RECENT_GAMES]:
            for step in grade.mistakes[:_MISTAKES_A_GAME] if grade.game in games else ():
                is_new = (grade.game, step) not in self._kept.now.practised
                if is_new and (record := await self._until(games[grade.game], step)):
                    yield games[grade.game], record

    async def _until(self, game: PastGame, step: int) -> Record | None:
        """`None` if the game has gone, or has been taken back and played otherwise."""
        with suppress(ProblemError):
            whole = (await self._library.game(game.key)).record
            record = Record(whole.seating, whole.players, whole.length, whole.steps[:step])
            if record.position.mover == game.seat and len(legal_moves(record.position)) > 1:
                return record
        return None
