"""Games become grades, and grades become form and rungs."""

from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from ai.accuracy import MistakeKind
from ai.findings import RatedPosition
from ai.hints import rated
from ddd_tui.bus.progress import MOST_GRADES, Grade, Progress
from ddd_tui.engine import Player, Roll, legal_moves, write_record
from ddd_tui.engine.extras import marked_helped
from ddd_tui.engine.forfeits import Forfeit, with_forfeit
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.training import figures, ladder
from ddd_tui.training.figures import GameSize
from ddd_tui.training.grading import caught_up
from ddd_tui.training.practice import PracticeQuiz
from tests.ai.games import DUEL, game
from tests.support.coach import direct_coach


def duel(seed, level=None, rival="ladder1"):
    players = (Player("human", "Anna"), Player(rival, "Horse"))
    return replace(game(DUEL, seed, 12, level), players=players)


def library_of(*records):
    folders = Folders.of_user()
    folders.games.mkdir(parents=True, exist_ok=True)
    for record in records:
        count = len(list(folders.games.iterdir()))
        dated = record.with_extra("date", f"2027-01-{count + 1:02}")
        (folders.games / f"{count}.ddd").write_text(write_record(dated))
    return HomeLibrary(folders)


def grades(*accuracies, at_stake=1.0, **others):
    """The first is the oldest."""
    made = (
        Grade(f"g{n}", datetime(2027, 1, 1) + timedelta(n), 2, 12, "ladder4", 0, at_stake)
        for n, _ in enumerate(accuracies)
    )
    lossy = (
        replace(grade, given_away=at_stake * (1 - accuracy / 100), **others)
        for grade, accuracy in zip(made, accuracies, strict=True)
    )
    return Progress().merged(Progress(tuple(lossy)))


async def test_a_grade_follows_the_definition_of_accuracy():
    record, given_away, at_stake = duel(1), 0, 0
    for position, step in record.history():
        counted = position.round > 2 and not position.places and position.mover == 0
        if counted and not isinstance(step, Roll):
            chances = dict(rated(position))
            given_away += max(chances.values()) - chances[step]
            at_stake += max(chances.values()) - sum(chances.values()) / len(chances)
    _, after = await caught_up(library_of(record), direct_coach())
    (grade,) = after.grades
    assert (grade.given_away, grade.at_stake) == pytest.approx((given_away, at_stake), abs=1e-5)
    assert sum(grade.losses.values()) == pytest.approx(given_away, abs=1e-4)


async def test_only_a_players_own_unhelped_moves_are_graded_and_only_once():
    record = duel(1)
    two_people = replace(record, players=(Player("human", "A"), Player("human", "B")))
    resigned = with_forfeit(record, 1, 20, Forfeit.RESIGNED)
    library = library_of(marked_helped(record), two_people, resigned, record.until(15), record)
    before, after = await caught_up(library, direct_coach())
    assert (before.grades, [grade.game for grade in after.grades]) == ((), ["4.ddd"])
    assert await caught_up(library, coach=None) == (after, after)


async def test_three_good_duels_beat_a_horse_and_the_last_is_a_personal_best():
    library = library_of(duel(1, "ladder2"), duel(5, "ladder2"))
    _, after = await caught_up(library, direct_coach())
    assert (ladder.next_rung(after).number, ladder.next_rung(after).duels) == (1, 2)
    before, after = await caught_up(library_of(duel(4, "expert")), direct_coach())
    assert (after.beaten, ladder.next_rung(after).number) == ({"ladder1"}, 2)
    assert figures.is_personal_best(before, after)
    assert not figures.is_personal_best(after, after)


@pytest.mark.parametrize(
    ("accuracies", "others", "beaten"),
    [
        ((100, 100), {}, False),
        ((99, 90, 97), {}, True),
        ((99, 99, 80, 99, 99), {}, False),
        ((96, 96, 96, 0), {}, True),
        ((100, 100, 100), {"length": 4}, False),
        ((99.4, 99.4, 99.4), {"rival": "ladder6"}, False),
        ((99.6, 99.6, 99.6), {"rival": "ladder6"}, True),
    ],
)
def test_a_horse_is_beaten_by_three_standard_duels_in_a_row(accuracies, others, beaten):
    assert bool(ladder.beaten_in(grades(*accuracies, **others).grades)) == beaten


def test_form_is_the_last_ten_of_one_size_against_the_ten_before():
    duels = grades(*[0] * 5, *[60] * 10, *[90] * 10, losses={"opening": 0.03, "lane": 0.01})
    form = figures.form(duels, GameSize.DUEL)
    assert (form.games, form.accuracy, form.trend) == pytest.approx((10, 90, 30))
    assert form.costliest == (MistakeKind.OPENING, pytest.approx(0.03))
    assert figures.form(duels, GameSize.LARGER).accuracy is None


def test_the_oldest_grades_give_way_but_what_they_won_stays():
    won = Progress(best={"duel": 99.0}, beaten=frozenset({"ladder4"}))
    progress = won.merged(grades(*[50] * (MOST_GRADES + 2))).merged(Progress(best={"duel": 50.0}))
    assert (len(progress.grades), progress.grades[-1].game) == (MOST_GRADES, "g2")
    assert (progress.best, progress.beaten) == (won.best, won.beaten)


@pytest.mark.parametrize(
    ("accuracy", "number", "name"),
    [(-20, 0, "wild"), (94.5, 95, "excellent"), (99.4, 99, "excellent"), (99.5, 100, "flawless")],
)
def test_a_grades_name_agrees_with_the_number_shown(accuracy, number, name):
    assert (figures.shown(accuracy), figures.grade_name(accuracy)) == (number, name)


async def test_practice_begins_with_ones_own_mistakes_and_then_has_rated_positions():
    record = duel(1)
    library = library_of(record)
    quiz = PracticeQuiz(library, direct_coach())
    for _ in range(2):
        asked = await quiz.next()
        assert quiz.source.id == "0.ddd"
        assert not (await quiz.answer(record.steps[len(asked.steps)])).right
    await (quiz := PracticeQuiz(library, direct_coach())).next()
    assert isinstance(quiz.source, RatedPosition)
    assert len((await library.progress()).missed) == 2


async def test_two_windows_that_practise_at_once_lose_no_answer():
    library = library_of()
    windows = [PracticeQuiz(library, direct_coach()) for _ in range(2)]
    posed = [await window.next() for window in windows]
    for window, asked in zip(windows, posed, strict=True):
        await window.answer(legal_moves(asked.position)[0])
    assert (await library.progress()).ratings[-1].answered == 2
