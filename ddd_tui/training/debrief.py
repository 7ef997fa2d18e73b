"""How well a finished game was played, and what it has done for the player's progress."""

from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

from ai.accuracy import ABOUT_EQUAL
from ai.coach import Coach
from ai.findings import Decision, Review
from ddd_tui.bus.interfaces import Library
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.progress import Progress
from ddd_tui.bus.view import View
from ddd_tui.engine import Record
from ddd_tui.engine.position import STANDARD_LENGTH
from ddd_tui.training.figures import is_personal_best
from ddd_tui.training.grading import caught_up
from ddd_tui.training.ladder import Rung, next_rung, rungs


class Debrief(NamedTuple):
    """As much as is known so far."""

    review: Review | None = None
    personal_best: bool = False
    rung: Rung | None = None
    """The ladder's horse that was played, with this game counted."""
    newly_beaten: bool = False
    problem: Problem | None = None
    """Why the rest is missing."""
    next_rung: Rung | None = None
    """The horse above one that is newly beaten."""


async def debriefing(
    view: View, seats: frozenset[int], coach: Coach, library: Library | None
) -> AsyncIterator[Debrief]:
    """First the review, and then the same with the progress that the game has been stored in.

    A game with a forfeit has neither, since the computer made some of its moves.
    """
    if view.forfeits:
        return
    debrief = Debrief()
    try:
        yield (debrief := Debrief(await review_until_won(coach, view.record)))
        if library and len(seats) == 1 and not (view.helped or view.unsaved):
            before, after = await caught_up(library, coach)
            rung = _rung(view, after)
            beaten = rung is not None and rung.kind in after.beaten - before.beaten
            above = next_rung(after) if beaten and not next_rung(after).beaten else None
            best = is_personal_best(before, after)
            yield Debrief(debrief.review, best, rung, beaten, next_rung=above)
    except ProblemError as error:
        yield debrief._replace(problem=error.problem)


async def review_until_won(
    coach: Coach, record: Record, progress: Callable[[float], None] = lambda share: None
) -> Review:
    """Without the race for the other places, in which no chance of winning changes."""
    won = (position.turns for position, _ in record.history() if position.winner is not None)
    turns = next(won, None)
    return await coach.review(record if turns is None else record.until(turns), progress)


def mistakes(review: Review, seats: frozenset[int]) -> list[Decision]:
    """Those of these seats, or without any everyone's. The costliest comes first.

    If none is large enough to be called so, the costliest of the small ones stands in.
    """
    made = (each for each in review.decisions if each.seat in seats or not seats)
    costly = sorted((each for each in made if each.loss >= ABOUT_EQUAL), key=lambda d: -d.loss)
    return [each for each in costly if each.is_mistake] or costly[:1]


def _rung(view: View, progress: Progress) -> Rung | None:
    if view.position.seating.players != 2 or view.position.length != STANDARD_LENGTH:
        return None
    kinds = {player.kind for player in view.players}
    return next((rung for rung in rungs(progress) if rung.kind in kinds and rung.duels), None)
