"""All that a player's progress report needs, gathered while they watch."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from ai.coach import Coach
from ddd_tui.bus.interfaces import Library
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.progress import MOST_GRADES, Progress
from ddd_tui.bus.saves import PastGame
from ddd_tui.training.grading import catching_up, is_graded
from ddd_tui.training.tally import Tally, tally


class Survey(NamedTuple):
    """As much as is known so far."""

    progress: Progress
    wins: Tally
    grading: tuple[int, int] | None = None
    """While older games are being graded: how many are done, and of how many."""
    problem: Problem | None = None
    """What has cut the work short."""


async def surveys(library: Library, coach: Coach) -> AsyncIterator[Survey]:
    """Each is fuller than the one before, and the last has no `grading`."""
    survey = Survey(Progress(), tally([]))
    try:
        games = await _all_games(library)
        survey = survey._replace(wins=tally(games))
        waiting = {game.id for game in [*filter(is_graded, games)][:MOST_GRADES]}
        total = 0
        async for progress in catching_up(library, coach):
            waiting -= {grade.game for grade in progress.grades}
            total = total or len(waiting)
            survey = survey._replace(progress=progress)
            if waiting:
                yield survey._replace(grading=(total - len(waiting), total))
    except ProblemError as error:
        survey = survey._replace(problem=error.problem)
    yield survey


async def _all_games(library: Library) -> list[PastGame]:
    pages = [await library.games()]
    while (start := pages[-1].next) is not None:
        pages.append(await library.games(start))
    return [game for page in pages for game in page.games]
