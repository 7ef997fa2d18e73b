"""Progress is the member's, on every device."""

from datetime import date

from ddd_tui.bus.progress import Progress, PuzzleAnswer, PuzzleDay
from ddd_tui.training.grading import caught_up
from tests.support.coach import direct_coach
from tests.support.lobby import play_together

DAY = date(2027, 1, 4)


def answered(*rights):
    return Progress(days=(PuzzleDay(DAY, tuple(PuzzleAnswer("RB", right) for right in rights)),))


async def test_it_outlasts_a_restart_and_ranks_the_days_solvers(start_lobby):
    async with start_lobby() as lobby:
        anna, bob = await lobby.members("anna", "bob")
        await anna.add_progress(answered(True, False))
        await bob.add_progress(answered(True, True, False))
        assert await anna.add_progress(answered(True, True)) == answered(True, False)
    async with start_lobby() as lobby:
        anna = await lobby.member("anna")
        assert await anna.progress() == answered(True, False)
        assert await anna.puzzle_scores(DAY) == (("bob", 2, 3), ("anna", 1, 2))
        assert await anna.puzzle_scores(date(2027, 1, 5)) == ()


async def test_a_linked_browser_brings_its_progress_and_deleting_removes_it(lobby):
    anna, phone = await lobby.member("anna"), await lobby.browser("phone")
    assert await phone.progress() == Progress()
    await phone.add_progress(answered(True))
    await phone.link(await anna.new_link_code(), agreed=True)
    assert await anna.progress() == answered(True)
    assert await anna.puzzle_scores(DAY) == (("anna", 1, 1),)
    await anna.delete_my_data()
    assert lobby.sql("SELECT member FROM progress UNION SELECT member FROM puzzle_scores") == []


async def test_a_day_from_a_clock_that_was_ahead_does_not_hide_a_real_score(lobby):
    anna = await lobby.member("anna")
    await anna.add_progress(Progress(days=(PuzzleDay(date(2999, 1, 1)),)))
    await anna.add_progress(answered(True))
    assert await anna.puzzle_scores(DAY) == (("anna", 1, 1),)


async def test_a_deleted_game_takes_only_its_owners_grade_with_it(lobby):
    people = await lobby.members("anna", "bob")
    await play_together(rooms := await lobby.table(*people))
    for person, room in zip(people, rooms, strict=True):
        await room.leave()
        await caught_up(person, direct_coach())
    await people[0].delete((await people[0].games()).games[0].key)
    assert [len((await each.progress()).grades) for each in people] == [0, 1]
