import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.table.backlog import Backlog
from tests.support.games import short_record
from tests.support.tables import MemoryJournal


async def closed_unsaved(backlog, journal):
    guarded = backlog.guard(journal)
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
