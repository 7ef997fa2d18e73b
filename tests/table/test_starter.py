from datetime import datetime

from ddd_tui.bus.saves import Saved
from ddd_tui.bus.updates import Happened
from ddd_tui.table.starter import HomeStarter
from tests.support.games import short_record
from tests.support.lobby import refused, short_config
from tests.support.tables import MemoryJournal


async def first_choice(view):
    return view.choices[0].move


async def test_a_rematch_closes_the_last_table_and_carries_the_score():
    starter = HomeStarter(lambda saved: MemoryJournal(), first_choice)
    record = short_record(15).with_extra("match", "to 3, score 0-2")
    last = await starter.resume(Saved("", record, datetime.now()))
    began = await anext(await starter.rematch())
    await starter.close()
    assert (last.closed, began.happened) == (True, Happened.BEGAN)
    assert (began.view.match, began.view.position.mover) == ((3, (1, 2)), 1)


async def test_there_is_no_rematch_before_the_end():
    starter = HomeStarter(lambda saved: MemoryJournal(), first_choice)
    await starter.open(short_config())
    with refused("not_here"):
        await starter.rematch()
    await starter.close()


async def test_no_game_is_resumed_from_before_its_unsaved_steps():
    journal = MemoryJournal("cause.full")
    starter = HomeStarter(lambda saved: journal, first_choice)
    await anext(await starter.open(short_config()))
    stale = Saved("", short_record(3), datetime.now())
    with refused("full"):
        await starter.resume(stale)
    journal.failure = None
    await starter.close()
    assert journal.kept
