"""Grades a player's games, and keeps the grades with their progress."""

from collections import Counter
from collections.abc import AsyncIterator, Iterable

from ai.accuracy import ROUNDING, mistake_kind
from ai.coach import Coach
from ai.findings import Decision, stakes_of
from ddd_tui.bus.interfaces import Library
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import MOST_GRADES, Grade, Progress
from ddd_tui.bus.saves import GameList, PastGame
from ddd_tui.engine.extras import is_helped
from ddd_tui.engine.forfeits import forfeits
from ddd_tui.runtime.recency import recency
from ddd_tui.training import figures, ladder

_STORED_TOGETHER = 10
_FEW = 3


def is_graded(game: PastGame) -> bool:
    """Whether one seat's moves were the player's own, without help, until first place."""
    alone = not (is_helped(game.header) or forfeits(game.header))
    return alone and game.seat is not None and bool(game.places)


async def catching_up(
    library: Library, coach: Coach, *, every_page: bool = True
) -> AsyncIterator[Progress]:
    """Grade the games that have no grade yet, the newest first.

    Yields the progress as it is stored, and again after every few games. May raise `ProblemError`.
    """
    yield (progress := await library.progress())
    known = {grade.game for grade in progress.grades}
    start: int | None = 0
    while start is not None:
        page = await (library.games(start) if every_page else _latest_games(library, known))
        start = page.next if every_page else None
        waiting = [game for game in page.games if is_graded(game) and game.id not in known]
        while waiting := [game for game in waiting if _would_be_kept(game, progress)]:
            batch, waiting = waiting[:_STORED_TOGETHER], waiting[_STORED_TOGETHER:]
            graded = [await _graded(library, coach, game) for game in batch]
            if grades := [*filter(None, graded)]:
                yield (progress := await library.add_progress(_with_feats(progress, grades)))


async def caught_up(library: Library, coach: Coach) -> tuple[Progress, Progress]:
    """The progress before and after grading the latest games, as at the end of one."""
    steps = [progress async for progress in catching_up(library, coach, every_page=False)]
    return steps[0], steps[-1]


def grade_of(game: PastGame, decisions: Iterable[Decision]) -> Grade:
    assert game.seat is not None
    own = sorted((each for each in decisions if each.seat == game.seat), key=lambda d: -d.loss)
    losses = Counter[str]()
    for each in (each for each in own if each.loss > ROUNDING):
        losses.update({mistake_kind(each.position, each.played, each.best).value: each.loss})
    players = game.header.seating.players
    return Grade(
        game.id,
        game.when,
        players,
        game.header.length,
        game.header.players[1 - game.seat].kind if players == 2 else "",
        *stakes_of(own, game.seat),
        dict(losses),
        tuple(each.step for each in own if each.is_mistake),
    )


async def _latest_games(library: Library, known: set[str]) -> GameList:
    """Listing a game means reading it, so a whole page is asked for only if the grades lag."""
    few = await library.games(most=_FEW)
    caught_up_before = few.next is None or any(game.id in known for game in few.games)
    return few if caught_up_before else await library.games()


def _would_be_kept(game: PastGame, progress: Progress) -> bool:
    grades = progress.grades
    return len(grades) < MOST_GRADES or recency(game.when) > recency(grades[-1].when)


async def _graded(library: Library, coach: Coach, game: PastGame) -> Grade | None:
    try:
        saved = await library.game(game.key)
    except ProblemError:  # it was deleted or damaged since it was listed
        return None
    return grade_of(game, await coach.decisions(saved.record))


def _with_feats(progress: Progress, grades: list[Grade]) -> Progress:
    """The new grades, and what they have won. That is stored too, since it outlasts them."""
    news = Progress(tuple(grades))
    every = progress.merged(news).grades
    return Progress(news.grades, figures.best_games(grades), ladder.beaten_in(every))
