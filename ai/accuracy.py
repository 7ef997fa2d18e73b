"""Accuracy: how much of what was at stake in their decisions a player kept. It needs no numpy."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from ai import odds
from ddd_tui.engine import Move, Position, Take, apply

MISTAKE = 0.02
"""A decision that gives away this much chance of winning is called a mistake."""
ABOUT_EQUAL = 0.005
"""Choices that differ by less are not worth telling apart."""
ROUNDING = 1e-6
"""Chances that differ by less are the same."""


class Stakes(NamedTuple):
    """Two sums of chances, over the decisions that count."""

    given_away: float = 0.0
    """The best choice's chance, less the chosen one's."""
    at_stake: float = 0.0
    """The best choice's chance, less the mean over all legal choices."""

    @classmethod
    def total(cls, parts: Iterable["Stakes"]) -> "Stakes":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def accuracy(self) -> float | None:
        """100 is perfect, and 0 is no better than choosing blindly. It can be negative."""
        return 100 * (1 - self.given_away / self.at_stake) if self.at_stake > ROUNDING else None


def counts(position: Position) -> bool:
    """Whether a decision here is part of accuracy: from round 3 until first place is taken."""
    return position.round > 2 and not position.places


class MistakeKind(StrEnum):
    """What a decision was about. The names are stored with a player's progress."""

    FINISH = auto()
    """Passing over one's own finish, or bringing a rival home."""
    LATE_PICK = auto()
    """A pick while a lane can be finished."""
    EARLY_PICK = auto()
    """A pick before that."""
    OPENING = auto()
    """Whether to let more numbers finish."""
    FREEING = auto()
    """Whose dice a placement sends back to the pool."""
    LANE = auto()
    """Any other choice of a lane, or of the die that leads."""


def mistake_kind(position: Position, played: Move, best: Move) -> MistakeKind:
    if isinstance(played, Take):
        return MistakeKind.LATE_PICK if odds.finishing_numbers(position) else MistakeKind.EARLY_PICK
    if odds.comes_home(position, played) or odds.comes_home(position, best):
        return MistakeKind.FINISH
    ends = [apply(position, move) for move in (played, best)]
    if len({len(odds.finishing_numbers(end)) for end in ends}) > 1:
        return MistakeKind.OPENING
    if len({odds.spare(end, position.mover) for end in ends}) > 1:
        return MistakeKind.FREEING
    return MistakeKind.LANE
