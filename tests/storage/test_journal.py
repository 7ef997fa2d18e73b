import asyncio
import errno
import os

import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.files import load_record
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.journal import FileJournal
from ddd_tui.storage.saves import open_saved
from tests.support.games import short_game, short_record


@pytest.fixture
def save(home):
    """A game of six turns in the games folder."""
    path = home / "games" / "old.ddd"
    path.parent.mkdir(parents=True)
    path.write_text(short_game(6))
    return path


def journal_for(path=None):
    return FileJournal(Folders.of_user(), path and open_saved(path))


def turns_stored(home):
    return sorted(load_record(path).position.turns for path in (home / "games").iterdir())


async def test_each_game_is_rewritten_in_one_file(home):
    journal = journal_for()
    for game in ((1, 2, 3), (4, 5)):
        for turns in game:
            await journal.keep(short_record(turns))
        journal.close()
    assert turns_stored(home) == [3, 5]


async def test_a_resumed_game_goes_on_in_its_own_file(home, save):
    await journal_for(save).keep(short_record(7))
    assert turns_stored(home) == [7]


async def test_two_copies_at_once_never_overwrite_each_other(home, save):
    one, other = journal_for(save), journal_for(save)
    await one.keep(short_record(6))
    await other.keep(short_record(8))
    await one.keep(short_record(7))
    assert turns_stored(home) == [7, 8]


async def test_a_game_that_another_copy_has_played_on_is_not_overwritten(home, save):
    one, other = journal_for(save), journal_for(save)
    await one.keep(short_record(9))
    one.close()
    await other.keep(short_record(7))
    assert turns_stored(home) == [7, 9]


async def test_a_record_from_elsewhere_is_left_alone(home, tmp_path):
    path = tmp_path / "typed.ddd"
    path.write_text(short_game(6))
    await journal_for(path).keep(short_record(7))
    assert (path.read_text(), turns_stored(home)) == (short_game(6), [7])


@pytest.mark.parametrize(
    ("call", "number", "cause"),
    [("fsync", errno.ENOSPC, "cause.full"), ("replace", errno.EROFS, "cause.read_only")],
)
async def test_a_failed_write_leaves_the_old_file_whole(
    home, save, monkeypatch, call, number, cause
):
    def fail(*args):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, call, fail)
    with pytest.raises(ProblemError) as caught:
        await journal_for(save).keep(short_record(7))
    assert caught.value.problem.facts["cause"].key == cause
    assert turns_stored(home) == [6]


@pytest.mark.parametrize("other_is_quicker", [False, True])
async def test_a_late_lock_is_taken_or_else_the_game_moves_to_a_new_file(home, other_is_quicker):
    late = FileJournal(Folders.of_user(), lock_after=0.1)
    await late.keep(short_record(6))
    (path,) = (home / "games").iterdir()
    if other_is_quicker:
        await (other := journal_for(path)).keep(short_record(7))
    await asyncio.sleep(0.2)
    if not other_is_quicker:
        await (other := journal_for(path)).keep(short_record(7))
    await late.keep(short_record(8))
    late.close(), other.close()
    assert turns_stored(home) == [7, 8]
