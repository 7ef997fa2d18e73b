"""Where a player stands on the ladder. They climb by accuracy, whoever won."""

from collections.abc import Sequence
from typing import NamedTuple

from ai.ladder import ACCURACIES, RUNGS
from ddd_tui.bus.progress import Grade, Progress
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.training.figures import GRADES, accuracy_of

DUELS = 3
"""How many duels in a row must add up to an opponent's accuracy."""


class Rung(NamedTuple):
    """One opponent, and how the player is doing against it."""

    kind: str
    target: float
    duels: int
    """How many of the latest `DUELS` have been played."""
    accuracy: float | None
    """Over those."""
    beaten: bool
    lesson_taken: bool

    @property
    def number(self) -> int:
        return RUNGS.index(self.kind) + 1


def rungs(progress: Progress) -> list[Rung]:
    """From the weakest."""

    def rung(kind: str) -> Rung:
        latest = _duels(progress.grades, kind)[:DUELS]
        done = kind in progress.beaten, kind in progress.lessons
        return Rung(kind, _target(kind), len(latest), accuracy_of(latest), *done)

    return [rung(kind) for kind in RUNGS]


def next_rung(progress: Progress) -> Rung:
    """The one above the highest that is beaten, or else the top."""
    every = rungs(progress)
    highest = max((rung.number for rung in every if rung.beaten), default=0)
    return every[min(highest, len(every) - 1)]


def latest_duels(progress: Progress, kind: str) -> list[float | None]:
    """The accuracy of each duel that a `Rung` counts, the oldest first."""
    return [accuracy_of([grade]) for grade in reversed(_duels(progress.grades, kind)[:DUELS])]


def beaten_in(grades: Sequence[Grade]) -> frozenset[str]:
    """The opponents against which any `DUELS` in a row have reached the target."""

    def reached(kind: str) -> bool:
        duels = _duels(grades, kind)
        runs = (duels[start : start + DUELS] for start in range(len(duels) - DUELS + 1))
        return any((accuracy_of(run) or 0) >= _target(kind) for run in runs)

    return frozenset(filter(reached, RUNGS))


def _target(kind: str) -> float:
    return min(ACCURACIES[kind], GRADES["flawless"])


def _duels(grades: Sequence[Grade], kind: str) -> list[Grade]:
    return [grade for grade in grades if grade.rival == kind and grade.length == STANDARD_LENGTH]
