"""A day's puzzles are answered once, and a streak is of days played in time."""

from datetime import date, timedelta

import pytest

from ai.hints import rated
from ddd_tui.bus.progress import Progress, PuzzleAnswer, PuzzleDay
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.training.daily import DailyQuiz, streak
from tests.support.coach import direct_coach

DAY = date(2027, 1, 4)


def quiz():
    return DailyQuiz(HomeLibrary(Folders.of_user()), direct_coach(), DAY)


async def test_the_first_answer_stands_whichever_window_gave_it():
    one, other = quiz(), quiz()
    best, *_, worst = rated((await one.next()).position)
    await other.next()
    assert not (await one.answer(worst.move)).right
    assert (await other.answer(best.move))[:2] == (worst.move, False)
    again = quiz()
    while record := await again.next():
        await again.answer(rated(record.position)[0].move)
    assert [answer.right for answer in again.answers.answers] == [False, True, True, True, True]


async def test_a_damaged_file_is_named_and_left_and_the_puzzles_go_on(home):
    home.mkdir()
    (home / "progress.json").write_text('{"days": 7}')
    playing = quiz()
    await playing.answer(rated((await playing.next()).position)[0].move)
    await playing.next()
    assert (playing.number, playing.unsaved.key) == (2, "file.bad_progress")
    assert (home / "progress.json").read_text() == '{"days": 7}'


@pytest.mark.parametrize(
    ("days", "expected"),
    [("", 0), ("555", 3), ("055", 2), ("355", 2), ("005", 0), ("5355", 1), ("5L55", 1)],
)
def test_a_streak_runs_to_today_or_yesterday(days, expected):
    """Each digit counts a day's answers, today's first. `L` is a day played too late."""
    played = (
        PuzzleDay(
            DAY - timedelta(ago),
            (PuzzleAnswer("RB", False),) * int(count.replace("L", "5")),
            late=count == "L",
        )
        for ago, count in enumerate(days)
    )
    assert streak(Progress(days=tuple(played)), DAY) == expected
