"""Positions without end: those missed before, the player's own mistakes, and then rated ones."""

import os
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from datetime import date

from ai.accuracy import MistakeKind
from ai.coach import Coach
from ai.findings import RatedPosition
from ddd_tui.bus.interfaces import Library
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.progress import DayRating, KindScore, Missed, Progress
from ddd_tui.bus.saves import PastGame
from ddd_tui.engine import (
    Move,
    Player,
    Position,
    RuleError,
    legal_moves,
    read_position,
    write_position,
)
from ddd_tui.engine.record import HUMAN
from ddd_tui.engine.variation import Variation
from ddd_tui.training import figures
from ddd_tui.training.grading import caught_up
from ddd_tui.training.quiz import KeptProgress, Verdict, judge
from ddd_tui.training.rating import EASIER_BY, after_answer, rating_of

_MISTAKES_A_GAME = 2
_RIVAL = Player("ladder6", "Kincsem")


class PracticeQuiz:
    """A `Quiz`. With a `kind` it has only rated positions, of that kind."""

    def __init__(self, library: Library, coach: Coach, kind: MistakeKind | None = None) -> None:
        self.source: RatedPosition | PastGame | Missed | None = None
        """Where the latest position is from. Only a rated one changes the rating."""
        self.change = 0
        """What the latest answer has done to the rating."""
        self._library, self._coach, self._kind = library, coach, kind
        self._kept = KeptProgress(library)
        self._mistakes = self._own_mistakes()
        self._asked: Variation | None = None

    @property
    def unsaved(self) -> Problem | None:
        return self._kept.unsaved

    @property
    def rating(self) -> int:
        return round(rating_of(self._kept.now))

    async def next(self) -> Variation:
        await self._kept.load()  # another window may have gone on
        earlier = None if self._kind else await self._earlier()
        if earlier:
            self.source, self._asked = earlier
        else:
            self.source, self._asked = await self._drawn()
        return self._asked

    async def answer(self, move: Move) -> Verdict:
        assert self._asked
        source, position, today = self.source, self._asked.position, date.today()
        verdict = await judge(self._coach, position, move)
        await self._kept.load()  # another window may have gone on
        before, news = self.rating, Progress()
        if isinstance(source, RatedPosition):
            news = self._rated(source, right=verdict.right)
        elif isinstance(source, PastGame):
            news = Progress(practised=frozenset([(source.id, len(self._asked.steps))]))
        if not verdict.right or isinstance(source, Missed):
            missed = source.missed if verdict.right and isinstance(source, Missed) else today
            news = replace(news, missed={write_position(position): Missed(missed, today)})
        await self._kept.add(news)
        self.change = self.rating - before
        return verdict

    async def _earlier(self) -> tuple[Missed | PastGame, Variation] | None:
        if due := self._due():
            return due
        return await anext(self._mistakes, None)

    async def _drawn(self) -> tuple[RatedPosition, Variation]:
        seed, wanted = os.urandom(8).hex(), self.rating - EASIER_BY
        drawn = await self._coach.rated_position(seed, wanted, self._kind)
        return drawn, _posed(drawn.position)

    def _rated(self, posed: RatedPosition, *, right: bool) -> Progress:
        progress = self._kept.now
        day, answered, _ = progress.ratings[-1] if progress.ratings else (date.min, 0, 0)
        rating = after_answer(rating_of(progress), answered, posed.rating, right=right)
        score = progress.kinds.get(posed.kind, KindScore())
        return Progress(
            ratings=(DayRating(max(day, date.today()), answered + 1, round(rating, 1)),),
            kinds={posed.kind.value: KindScore(score.answered + 1, score.right + right)},
        )

    def _due(self) -> tuple[Missed, Variation] | None:
        for id_, missed in self._kept.now.missed.items():
            with suppress(RuleError):  # the file has been edited
                is_due = missed.due and missed.due <= date.today()
                if is_due and len(legal_moves(position := read_position(id_))) > 1:
                    return missed, _posed(position)
        return None

    async def _own_mistakes(self) -> AsyncIterator[tuple[PastGame, Variation]]:
        games: dict[str, PastGame] = {}
        with suppress(ProblemError):  # then there are only new positions
            await caught_up(self._library, self._coach)
            games = {game.id: game for game in (await self._library.games()).games}
        await self._kept.load()
        for grade in self._kept.now.grades[: figures.RECENT_GAMES]:
            for step in grade.mistakes[:_MISTAKES_A_GAME] if grade.game in games else ():
                is_new = (grade.game, step) not in self._kept.now.practised
                if is_new and (variation := await self._until(games[grade.game], step)):
                    yield games[grade.game], variation

    async def _until(self, game: PastGame, step: int) -> Variation | None:
        """`None` if the game has gone, or has been taken back and played otherwise."""
        with suppress(ProblemError):
            variation = Variation.of((await self._library.game(game.key)).record).cut(step)
            position = variation.position
            if position.mover == game.seat and position.round > 2 and legal_moves(position)[1:]:
                return variation
        return None


def _posed(position: Position) -> Variation:
    players = [Player(HUMAN)] * len(position.seating.sides)
    if len(players) == 2:
        players[1 - (position.mover or 0)] = _RIVAL
    return Variation(position, tuple(players))
