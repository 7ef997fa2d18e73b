"""A player's rating in practice. It is Elo's, with each position as the opponent."""

from ai.accuracy import MistakeKind
from ddd_tui.bus.progress import Progress
from ddd_tui.training import figures

_AT_LEVEL_0, _A_LEVEL = 550, 250
_FIRST_LEVELS = (75, 86, 95, 98)
"""The accuracies from which somebody who has not practised begins at level 2, 3, 4 and 5."""
_FIRST_STEP, _LAST_STEP, _SETTLING = 120, 24, 8
_LOWEST = 100
_FEWEST_TO_JUDGE = 3
EASIER_BY = 120
"""Positions are posed so far below the player's rating, so that two answers in three are right."""


def rating_of(progress: Progress) -> float:
    if progress.ratings:
        return progress.ratings[-1].rating
    if progress.practice.answered:
        level = min(max(progress.practice.level, 1), 6)
    else:
        accuracy = figures.form(progress, figures.GameSize.DUEL).accuracy or 0
        level = 1 + sum(accuracy >= least for least in _FIRST_LEVELS)
    return _AT_LEVEL_0 + _A_LEVEL * level


def after_answer(rating: float, answered: int, position: float, *, right: bool) -> float:
    """The first answers move it most. `answered` counts those before this one."""
    expected = 1 / (1 + 10 ** max(min((position - rating) / 400, 9), -9))
    step = max(_FIRST_STEP / (1 + answered / _SETTLING), _LAST_STEP)
    return max(rating + step * (right - expected), _LOWEST)


def weakest_kind(progress: Progress) -> MistakeKind | None:
    """The one with the lowest share of right answers, which a few answers move only a little."""
    scores = ((kind, progress.kinds.get(kind)) for kind in MistakeKind)
    shares = {
        kind: (score.right + 2) / (score.answered + 3)
        for kind, score in scores
        if score and score.right < score.answered >= _FEWEST_TO_JUDGE
    }
    return min(shares, key=shares.__getitem__, default=None)
