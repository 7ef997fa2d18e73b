"""What a player's grades say of them. Duels and larger games are never averaged together."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from ai.accuracy import MISTAKE, MistakeKind, Stakes
from ddd_tui.bus.progress import Grade, Progress
from ddd_tui.engine.position import STANDARD_LENGTH

RECENT_GAMES = 10
GRADES = {"flawless": 99.5, "excellent": 95, "strong": 86, "fair": 75, "shaky": 35, "wild": 0}
"""The names of accuracies, each with the least that earns it."""
_FEWEST_TO_COMPARE = 3


class GameSize(StrEnum):
    """The values are stored, as the keys of `Progress.best`."""

    DUEL = auto()
    LARGER = auto()

    @classmethod
    def of(cls, players: int) -> "GameSize":
        return cls.DUEL if players == 2 else cls.LARGER


class Form(NamedTuple):
    """How somebody has played lately, in games of one size."""

    games: int
    """How many it rests on: at most `RECENT_GAMES`."""
    accuracy: float | None
    trend: float | None
    """Its lead over the accuracy of the games before those, once there are a few."""
    best: float | None
    costliest: tuple[MistakeKind, float] | None
    """The kind of mistake that has cost most, and its mean cost a game."""
    history: tuple[float, ...]
    """Each game's accuracy, the oldest first, for all the games that are kept."""


def shown(accuracy: float) -> int:
    """A whole number from 0, and 100 only for what counts as flawless."""
    return max(int(accuracy + 0.5), 0)


def grade_name(accuracy: float) -> str:
    """A key of `GRADES`. It agrees with the number that is shown."""
    return next(name for name, least in GRADES.items() if shown(accuracy) >= least)


def accuracy_of(grades: Iterable[Grade]) -> float | None:
    return Stakes.total(Stakes(grade.given_away, grade.at_stake) for grade in grades).accuracy


def accuracies(progress: Progress) -> dict[str, int]:
    """As they are shown, by `PastGame.id`."""
    each = ((grade.game, accuracy_of([grade])) for grade in progress.grades)
    return {game: shown(accuracy) for game, accuracy in each if accuracy is not None}


def form(progress: Progress, size: GameSize) -> Form:
    grades = [grade for grade in progress.grades if GameSize.of(grade.players) is size]
    recent, before = grades[:RECENT_GAMES], grades[RECENT_GAMES : 2 * RECENT_GAMES]
    now = accuracy_of(recent)
    then = accuracy_of(before) if len(before) >= _FEWEST_TO_COMPARE else None
    trend = None if now is None or then is None else max(now, 0) - max(then, 0)
    each = (accuracy_of([grade]) for grade in reversed(grades))
    history = tuple(accuracy for accuracy in each if accuracy is not None)
    return Form(len(recent), now, trend, progress.best.get(size), _costliest(recent), history)


def is_estimated(progress: Progress, size: GameSize) -> bool:
    """Whether a `Form` rests on any game but the standard duel, which alone is solved."""
    lengths = [grade.length for grade in progress.grades if GameSize.of(grade.players) is size]
    return size is GameSize.LARGER or bool(set(lengths[:RECENT_GAMES]) - {STANDARD_LENGTH})


def best_games(grades: Iterable[Grade]) -> dict[str, float]:
    """For `Progress.best`. A game in which no mistake was to be made is no record."""
    weighty = (grade for grade in grades if grade.at_stake >= MISTAKE)
    return dict(sorted((GameSize.of(g.players).value, accuracy_of([g]) or 0) for g in weighty))


def without_games(progress: Progress, games: Container[str]) -> Progress:
    """After games have been deleted. A best accuracy that was one of theirs goes with it."""
    others = tuple(grade for grade in progress.grades if grade.game not in games)
    theirs = best_games(grade for grade in progress.grades if grade.game in games)
    best = {size: each for size, each in progress.best.items() if each != theirs.get(size)}
    return replace(progress, grades=others, best=best).merged(Progress(best=best_games(others)))


def is_personal_best(before: Progress, after: Progress) -> bool:
    """Whether the newest game is new in `after`, and shows a higher number than any before it."""
    if not after.grades or after.grades[0].game in {grade.game for grade in before.grades}:
        return False
    newest, *others = after.grades
    earlier = before.merged(Progress(best=best_games(others))).best
    return any(
        size in earlier and shown(accuracy) > shown(earlier[size])
        for size, accuracy in best_games([newest]).items()
    )


def _costliest(grades: Sequence[Grade]) -> tuple[MistakeKind, float] | None:
    costs = {kind: sum(grade.losses.get(kind, 0) for grade in grades) for kind in MistakeKind}
    worst = max(costs, key=costs.__getitem__)
    return (worst, costs[worst] / len(grades)) if costs[worst] else None
