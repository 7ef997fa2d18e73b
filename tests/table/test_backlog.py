import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.table.backlog import Backlog
from tests.support.games import short_record
from tests.support.tables import MemoryJournal


async def closed_unsaved(backlog, journal, group=None):
    guarded = backlog.guard(journal, group)
    with pytest.raises(ProblemError):
        await guarded.keep(short_record(3))
    guarded.close()


async def test_a_save_that_failed_is_tried_again_on_leaving():
    backlog, journal = Backlog(), MemoryJournal("cause.full")
    await closed_unsaved(backlog, journal)
    with pytest.raises(ProblemError, match="full"):
        await backlog.close()
    assert journal.closed == 0
    journal.failure = None
    await backlog.close()
    assert (journal.kept, journal.closed, len(backlog)) == ([short_record(3)], 1, 0)


async def test_a_game_is_not_stored_ahead_of_the_one_before_it_at_its_table():
    backlog, first = Backlog(), MemoryJournal("cause.full")
    second, elsewhere = MemoryJournal(), MemoryJournal()
    await closed_unsaved(backlog, first, "here")
    await closed_unsaved(backlog, second, "here")
    await backlog.guard(elsewhere, "there").keep(short_record(1))
    assert (len(second.kept), len(elsewhere.kept)) == (0, 1)
    first.failure = None
    await backlog.close()
    assert (len(first.kept), len(second.kept)) == (1, 1)
