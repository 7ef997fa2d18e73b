"""`admin backup` and `results`, and the time of a night."""

import asyncio
import csv
import shutil
import stat
from dataclasses import replace
from datetime import datetime, time

import pytest

from ddd_tui.cli.admin_night import seconds_until
from ddd_tui.cli.server.lobby import owning
from ddd_tui.engine import Player
from ddd_tui.storage.server.folder import ServerFolder
from tests.support.lobby import lobby_in, play, play_together, short_config
from tests.support.program import ROOT, run


@pytest.fixture
def folder(home):
    (home / "server").mkdir(parents=True)
    return home / "server"


async def test_a_backup_taken_under_load_restores_whole(folder, tmp_path):
    async def keep_playing(lobby, pair):
        while True:
            await play_together(await lobby.table(*pair, rated=True))

    restored = tmp_path / "restored"
    restored.mkdir()
    copy = restored / "server.sqlite3"
    async with lobby_in(folder) as lobby:
        people = await lobby.members(*(f"player{n}" for n in range(8)))
        await play_together(await lobby.table(*people[:2], rated=True))
        load = [asyncio.create_task(keep_playing(lobby, people[n : n + 2])) for n in (0, 2, 4, 6)]
        await asyncio.sleep(0.05)
        assert (await asyncio.to_thread(run, "admin", "backup", copy)).status == 0
        assert not any(task.done() for task in load)
        for task in load:
            task.cancel()
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    async with lobby_in(restored) as lobby:
        assert lobby.sql("PRAGMA integrity_check") == [("ok",)]
        ((finished,),) = lobby.sql("SELECT count(*) FROM games WHERE finished")
        assert lobby.sql("SELECT sum(games) FROM members") == [(2 * finished,)]
        for number in (0, 2, 4, 6):
            pair = await lobby.members(f"player{number}", f"player{number + 1}")
            if all(rooms := [await each.rejoin(only_games=True) for each in pair]):
                assert (await play_together(rooms)).view.position.finished


def test_a_backup_replaces_only_a_backup(folder, tmp_path):
    assert "There is no database" in run("admin", "backup", tmp_path / "copy").err
    shutil.copy(ROOT / "tests/data/1.0.0/server/server.sqlite3", folder)
    (notes := tmp_path / "notes.txt").write_text("mine")
    for target, words in (
        (notes, "is no backup"),
        (folder / "server.sqlite3", "the database itself"),
        (tmp_path / "missing" / "copy", "no such folder"),
        (tmp_path, "folder"),
    ):
        ran = run("admin", "backup", target)
        assert (ran.status, words in ran.err) == (1, True), ran.err
    assert notes.read_text() == "mine"
    assert [run("admin", "backup", tmp_path / "copy").status for _ in range(2)] == [0, 0]


def test_results_of_the_first_releases_database_are_listed_and_it_is_left_as_it_is(folder):
    database = shutil.copy(ROOT / "tests/data/1.0.0/server/server.sqlite3", folder)
    before = (folder / "server.sqlite3").read_bytes()
    assert "anna" in run("admin", "results").out
    assert run("admin", "results", "--since", "2999-01-01").out == "0 finished games.\n"
    assert (folder / database).read_bytes() == before


@pytest.mark.parametrize("name", ["=1+1", "-2", "@a;=b", "007"])
async def test_a_name_stays_text_in_the_csv(folder, name):
    async with lobby_in(folder) as lobby:
        config = replace(short_config(), players=(Player("human", name),) * 2)
        await play(room := await (await lobby.member("anna")).open(config))
    (row,) = csv.DictReader(run("admin", "results", "--csv").out.splitlines())
    assert (row["players"], row["winner"]) == (f"'{name}, {name}", f"'{name}")
    assert row["record"] == room.view.stage.result.record_id


@pytest.mark.parametrize(("at", "seconds"), [(31, 20), (30, 0), (29, 86_400 - 100)])
def test_a_night_begins_the_next_time_that_the_clock_says_so(at, seconds):
    assert seconds_until(time(19, at), datetime(2027, 1, 4, 19, 30, 40)) == seconds


def test_a_server_that_takes_no_orders_yet_is_said_to_wait(folder):
    with owning(ServerFolder(folder)):
        assert "waiting for its broker" in run("admin", "who").err
