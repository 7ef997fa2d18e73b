"""The blocks of the ladder, the day's puzzles and a player's progress."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ddd_tui.bus.progress import PuzzleDay
from ddd_tui.engine.dice import COLOURS, Die
from ddd_tui.pages.blocks.common import Choices
from ddd_tui.training.figures import GameSize
from ddd_tui.training.ladder import Rung
from ddd_tui.training.survey import Survey


@dataclass(frozen=True)
class Ladder(Choices):
    """An item for each horse, the weakest first."""

    standing: str = ""
    duels: dict[Rung, tuple[str, ...]] = field(default_factory=dict)
    """For each horse in the same order, the accuracy of the latest duels."""


def silks(rung: Rung) -> Die:
    """The die that stands for a horse."""
    return Die(COLOURS[rung.number - 1], rung.number)


class HorseLesson(NamedTuple):
    rung: Rung


class Day(NamedTuple):
    """How a day's puzzles have gone. The action `look` takes the number of one."""

    day: PuzzleDay
    result: str
    streak: str
    scores: str
    share: str
    """The line to paste, once all are answered."""
    next_five: str
    """When they come, for a reader whose midnight may not be the server's."""
    just_finished: bool = False


class ProgressReport(NamedTuple):
    """A player's accuracy, training and wins."""

    survey: Survey
    done: bool
    charts: dict[GameSize, tuple[int, ...]]
    """The accuracy of each game, the latest last."""
    ratings: tuple[int, ...]
    """In practice, at the end of each day of it, the latest last."""


def rating_floor(ratings: Sequence[float]) -> float:
    """Where a chart of them begins, so that their changes show."""
    return min(ratings) - 100
