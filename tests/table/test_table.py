import pickle
import re

import pytest

from ddd_tui.bus.commands import Cover, EnterRoll, MarkHelped, Play, PlayOut, Reclaim, Seek, Undo
from ddd_tui.bus.updates import Happened
from ddd_tui.config.setup import continued
from ddd_tui.engine import read_step
from ddd_tui.engine.forfeits import forfeits
from ddd_tui.runtime.streams import BACKLOG
from ddd_tui.table.table import Table
from tests.support.games import SEATINGS, opening, short_record
from tests.support.tables import (
    MemoryJournal,
    answer,
    play_to_the_end,
    refusal,
    running,
    settled,
)

BOTH = {0, 1}
TAKE = read_step("RB")


def annas_pick(**options):
    """A table that waits for seat 0 to take dice, at revision 1."""
    return Table(continued(short_record(12)), **options)


@pytest.mark.parametrize("seating", SEATINGS)
async def test_a_game_asks_only_for_real_choices_and_ends(seating):
    table = Table(opening(seating))
    link = table.join(range(6))
    async with running(table.run()):
        while (update := await settled(link)).view.choices:
            assert len(update.view.choices) > 1
            assert update.view.position.round > 1
            link.send(answer(update))
    assert table.record.position.finished
    assert table.record.stray_roll() is None


@pytest.mark.parametrize(
    ("seats", "command", "key"),
    [
        ({0}, Play(0, TAKE, 0), "refused.late"),
        ({1}, Play(0, TAKE, 1), "refused.not_your_turn"),
        ({1}, Play(1, TAKE, 1), "refused.not_your_turn"),
        ((), Play(0, TAKE, 1), "refused.watching"),
        ({0}, Play(0, read_step("RR"), 1), "fault.one_in_pool"),
        ({0}, Play(0, read_step("R2 B2 ?"), 1), "refused.not_here"),
        ({0}, EnterRoll(read_step("R2 B2 ?"), 1), "refused.not_here"),
        ({0}, Undo(1), "refused.no_undo"),
        ({0}, MarkHelped(), "refused.not_here"),
        ({0}, PlayOut(), "refused.not_here"),
        ({0}, Cover(frozenset({1})), "refused.not_here"),
        ({0}, Seek(3), "refused.not_here"),
    ],
)
async def test_a_refused_command_changes_nothing(seats, command, key):
    table = annas_pick()
    before = table.record
    async with running(table.run()):
        assert await refusal(table.join(seats), command) == key
    assert table.record == before


async def test_a_key_pressed_twice_plays_once():
    table = annas_pick()
    link = table.join(BOTH)
    async with running(table.run()):
        play = answer(await settled(link))
        link.send(play)
        assert await refusal(link, play) == "refused.late"


async def test_a_step_is_saved_before_it_is_published():
    journal = MemoryJournal()
    table = Table(opening(), journal)
    link, pairs = table.join(BOTH), []
    table.join().put = lambda update: pairs.append((update.view.record.steps, journal.kept[-1]))
    async with running(table.run()):
        await play_to_the_end(link)
    assert len(pairs) > 20
    assert all(seen == saved.steps[: len(seen)] for seen, saved in pairs)
    assert (journal.closed, link.closed) == (1, True)


async def test_a_game_that_cannot_be_saved_goes_on_and_says_so_until_it_can():
    journal = MemoryJournal("cause.full")
    table = annas_pick(journal=journal)
    link = table.join(BOTH)
    async with running(table.run()):
        update = await settled(link)
        assert update.view.unsaved.key == "cause.full"
        journal.failure = None
        link.send(answer(update))
        assert (await settled(link)).view.unsaved is None


async def test_the_same_seed_gives_the_same_numbers_whatever_is_played():
    games = []
    for choice in (0, -1):
        table = Table(opening(length=8))
        async with running(table.run()):
            view = (await play_to_the_end(table.join(BOTH), choice)).view
        games.append([turn.outcome.move for turn in view.turns])
    assert games[0] != games[1]
    for one, other in zip(*games, strict=False):
        assert sorted(die.number for die in one.dice) == sorted(die.number for die in other.dice)


async def test_updates_are_plain_data_without_the_seed():
    table, updates = Table(opening(seed="very-secret")), []
    table.join().put = updates.append
    async with running(table.run()):
        await play_to_the_end(table.join(BOTH))
    assert pickle.loads(pickle.dumps(updates)) == updates
    assert b"very-secret" not in pickle.dumps(updates)


async def test_a_slow_listener_holds_nobody_up_and_gets_the_newest_view():
    table = Table(opening(length=24))
    slow = table.join()
    async with running(table.run()):
        last = await play_to_the_end(table.join(BOTH))
    heard = [update async for update in slow]
    assert len(heard) <= BACKLOG < last.revision
    assert heard[-1] == last


async def test_a_late_listener_is_shown_the_game():
    table = Table(opening())
    async with running(table.run()):
        now = await settled(table.join(BOTH))
        shown = await anext(table.join())
    assert (shown.happened, shown.view) == (Happened.SHOWN, now.view)


async def test_undo_goes_back_to_the_last_decision_and_buys_no_new_roll():
    table = Table(opening(length=12), aids=True)
    link = table.join(BOTH)
    async with running(table.run()):
        before = await settled(link)
        assert await refusal(link, Undo(before.revision)) == "refused.nothing_to_undo"
        link.send(answer(before))
        first = await settled(link)
        link.send(Undo(first.revision))
        undone = await settled(link)
        assert (undone.view.position, undone.view.helped) == (before.view.position, True)
        link.send(answer(undone))
        assert (await settled(link)).view.turns == first.view.turns


async def test_undo_stops_at_rolls_that_did_not_come_from_the_seed():
    table = annas_pick(aids=True)
    async with running(table.run()):
        assert await refusal(table.join(BOTH), Undo(1)) == "refused.nothing_to_undo"


async def test_a_seat_that_is_absent_when_its_result_is_settled_forfeits():
    table = Table(opening())
    anna, stand_in = table.join({0}), table.join({1}, stand_in=True)
    async with running(table.run()):
        await stand_in.send(Cover(frozenset({0, 1})))
        await anna.send(Reclaim())
        view = (await play_to_the_end(table.join(BOTH, stand_in=True))).view
    assert (view.absent, view.forfeits) == ({1}, {1})
    assert re.fullmatch(r"1 after \d+, absent", table.record.extra("forfeit"))


async def test_a_command_that_is_waiting_when_the_table_closes_is_refused():
    table = annas_pick()
    reply = table.join(BOTH).send(Play(0, TAKE, 1))
    table.close()
    assert (await reply).key == "refused.late"


@pytest.mark.parametrize(("turn", "late"), [(11, set()), (12, {0})])
async def test_nobody_forfeits_for_a_turn_that_has_been_played(turn, late):
    table = annas_pick()
    link = table.join(stand_in=True)
    async with running(table.run()):
        await link.send(Cover(frozenset({0}), forfeit=True, turn=turn))
    assert forfeits(table.record) == late
