"""What is stored of how well somebody plays: graded games, puzzles and the ladder."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple, TypeVar

from ddd_tui.runtime.recency import recency

T = TypeVar("T")
PUZZLES_A_DAY = 5
MOST_GRADES = 500
_MOST_MISSED = 200
_COMES_BACK_AFTER = (1, 7)


@dataclass(frozen=True)
class Grade:
    """One unhelped game. The two sums are those of `ai.accuracy.Stakes`."""

    game: str
    """Its `PastGame.id`."""
    when: datetime
    players: int
    length: int
    rival: str
    """In a duel, the kind of the other player."""
    given_away: float
    at_stake: float
    losses: Mapping[str, float] = field(default_factory=dict)
    """What was given away, by `ai.accuracy.MistakeKind`."""
    mistakes: tuple[int, ...] = ()
    """As indices into the record's steps, the costliest first."""


class PuzzleAnswer(NamedTuple):
    move: str
    right: bool


@dataclass(frozen=True)
class PuzzleDay:
    """The answers given so far to one day's puzzles, in order."""

    day: date
    answers: tuple[PuzzleAnswer, ...] = ()
    late: bool = False
    """Whether it was begun after its date, so that it is no part of a streak."""

    @property
    def solved(self) -> int:
        return sum(answer.right for answer in self.answers)

    @property
    def complete(self) -> bool:
        return len(self.answers) >= PUZZLES_A_DAY


class PracticeLevel(NamedTuple):
    """What format 1 had in place of a rating. A rating begins from it."""

    answered: int = 0
    level: float = 0.0
    """From 1 to under 6, once anything is answered."""


class DayRating(NamedTuple):
    """The rating in practice at the end of a day, and how many answers it rests on."""

    day: date
    answered: int
    rating: float


class KindScore(NamedTuple):
    answered: int = 0
    right: int = 0


class Missed(NamedTuple):
    """When a position was last answered wrongly, and when it was last answered at all."""

    missed: date
    seen: date

    @property
    def due(self) -> date | None:
        days = (self.missed + timedelta(days) for days in _COMES_BACK_AFTER)
        return next((day for day in days if day > self.seen), None)


@dataclass(frozen=True)
class Progress:
    """It grows by `merged`, so two windows can add to it in any order, and lose nothing."""

    grades: tuple[Grade, ...] = ()
    """Of the latest `MOST_GRADES` games, the newest first."""
    best: Mapping[str, float] = field(default_factory=dict)
    """The best accuracy in one game, by the kind of game."""
    beaten: frozenset[str] = frozenset()
    """The ladder's opponents that have been outplayed."""
    lessons: frozenset[str] = frozenset()
    """Those whose lesson has been taken."""
    days: tuple[PuzzleDay, ...] = ()
    practised: frozenset[tuple[str, int]] = frozenset()
    """The mistakes that have been tried again: a grade's `game`, and one of its `mistakes`."""
    practice: PracticeLevel = PracticeLevel()  # noqa: RUF009 - immutable
    ratings: tuple[DayRating, ...] = ()
    """The latest last."""
    kinds: Mapping[str, KindScore] = field(default_factory=dict)
    """The rated answers, by `ai.accuracy.MistakeKind`."""
    missed: Mapping[str, Missed] = field(default_factory=dict)
    """By their IDs, the positions that are yet to come back."""

    def day(self, day: date) -> PuzzleDay:
        return next((each for each in self.days if each.day == day), PuzzleDay(day))

    def merged(self, news: "Progress") -> "Progress":
        """With what is new in `news`. A grade or an answer that is here already stands."""
        by_game = {grade.game: grade for grade in (*news.grades, *self.grades)}
        newest = sorted(by_game.values(), key=lambda g: (recency(g.when), g.game), reverse=True)
        kept = {grade.game for grade in newest[:MOST_GRADES]}
        days = {each.day: each for each in self.days}
        for new in news.days:
            old = days.get(new.day, new)
            days[new.day] = PuzzleDay(
                new.day, old.answers + new.answers[len(old.answers) :], old.late
            )
        ratings = {each.day: each for each in sorted((*self.ratings, *news.ratings))}
        missed = [
            (id_, each) for id_, each in _higher(self.missed, news.missed).items() if each.due
        ]
        return Progress(
            tuple(newest[:MOST_GRADES]),
            _higher(self.best, news.best),
            self.beaten | news.beaten,
            self.lessons | news.lessons,
            tuple(days[day] for day in sorted(days)),
            frozenset(each for each in self.practised | news.practised if each[0] in kept),
            max(self.practice, news.practice),
            tuple(ratings.values()),
            _higher(self.kinds, news.kinds),
            dict(sorted(missed, key=lambda each: each[1])[-_MOST_MISSED:]),
        )


def _higher(one: Mapping[str, T], other: Mapping[str, T]) -> dict[str, T]:
    return dict(sorted([*one.items(), *other.items()]))  # the higher comes last


class PuzzleScore(NamedTuple):
    """How a member of a server has done at a day's puzzles."""

    name: str
    solved: int
    answered: int
