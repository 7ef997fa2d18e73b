"""`admin backup` and `restore`, and a database that has been put in place by hand."""

import asyncio
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ddd_tui.cli.server.lobby import owning
from ddd_tui.storage.server import migrations, snapshots
from ddd_tui.storage.server.folder import ServerFolder
from tests.support.lobby import lobby_in, play_together, refused
from tests.support.program import ROOT, run

SCHEMA_6 = ROOT / "tests/data/4c7a5bf/server/server.sqlite3"
KILLED_SERVER = """
import os, sqlite3, sys
sql = sqlite3.connect(sys.argv[1], isolation_level=None)
for number in range(300):
    sql.execute("INSERT INTO bans (target, name) VALUES (?, ?)", (number, "x" * 500))
    if number == 200:
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
os._exit(0)
"""


@pytest.fixture
def folder(home):
    (home / "server").mkdir(parents=True)
    return home / "server"


@pytest.fixture
def database(folder):
    return folder / shutil.copy(SCHEMA_6, folder)


@pytest.fixture
def backup(database, tmp_path):
    assert run("admin", "backup", tmp_path / "backup").status == 0
    return tmp_path / "backup"


def play_on_and_kill(database):
    subprocess.run([sys.executable, "-c", KILLED_SERVER, database], check=True)


def bans_in(path):
    with closing(sqlite3.connect(path)) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return sql.execute("SELECT count(*) FROM bans").fetchone()[0]


def contents(folder):
    """But for the index of the log, which any reader rebuilds."""
    return {path: path.read_bytes() for path in folder.iterdir() if path.suffix != ".sqlite3-shm"}


def foreign_database(path):
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript("CREATE TABLE games (title); PRAGMA user_version = 3")
    return path


def refusal(*order):
    ran = run("admin", *order)
    assert ran.status == 1
    return ran.err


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
    assert "There is no database" in refusal("backup", tmp_path / "copy")
    shutil.copy(SCHEMA_6, folder)
    (others := tmp_path / "others").mkdir()
    (others / "notes.txt").write_text("mine")
    foreign_database(others / "accounts.db")
    shutil.copy(SCHEMA_6, others)  # another server's own
    before = contents(others)
    for target in (*before, os.devnull):
        assert "is no backup" in refusal("backup", target)
    assert contents(others) == before
    for own in ("server.sqlite3", "server.sqlite3-wal", "authorized_keys", "motd"):
        assert "the server's own files" in refusal("backup", folder / own)
    assert "no such folder" in refusal("backup", tmp_path / "missing" / "copy")
    assert "it is a folder" in refusal("backup", tmp_path)
    assert [run("admin", "backup", tmp_path / "copy").status for _ in range(2)] == [0, 0]


def test_backups_to_one_file_at_once_each_leave_a_whole_one(database, tmp_path):
    def back_up(_):
        snapshots.back_up(ServerFolder(database.parent), tmp_path / "copy")
        return bans_in(tmp_path / "copy")

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(back_up, range(20))) == {1}
    assert not list(tmp_path.glob(".*"))


def test_a_damaged_database_does_not_replace_a_good_backup(database, backup):
    data, before = database.read_bytes(), backup.read_bytes()
    database.write_bytes(data[:8192] + bytes(len(data) - 8192))
    assert "server.sqlite3" in refusal("backup", backup)
    assert backup.read_bytes() == before


@pytest.mark.parametrize("copied_by", ["admin backup", "cp"])
async def test_a_backup_under_a_killed_servers_log_is_refused_untouched(
    database, backup, copied_by
):
    source = backup if copied_by == "admin backup" else SCHEMA_6
    play_on_and_kill(database)
    shutil.copy(source, database)
    before = contents(database.parent)
    with refused(r"store\.(foreign_log|unusable)"):
        async with lobby_in(database.parent):
            pass
    assert "server.sqlite3" in refusal("backup", backup)
    run("admin", "results")
    assert contents(database.parent) == before
    assert run("admin", "restore", database if source == backup else source).status == 0
    async with lobby_in(database.parent):
        assert bans_in(database) == 1


async def test_a_copy_of_a_stopped_servers_file_is_not_mixed_with_a_later_log(database, tmp_path):
    for start in range(2):
        async with lobby_in(database.parent):
            pass
        if not start:
            shutil.copy(database, tmp_path / "copy")
    one_change = "import os, sqlite3, sys; s = sqlite3.connect(sys.argv[1]); s.executescript"
    script = f"{one_change}('UPDATE members SET wins = 9'); os._exit(0)"
    subprocess.run([sys.executable, "-c", script, database], check=True)  # noqa: ASYNC221
    shutil.copy(tmp_path / "copy", database)
    with refused(r"store\.foreign_log"):
        async with lobby_in(database.parent):
            pass


def test_a_database_behind_a_link_is_guarded_and_restored_where_it_is(database, backup, tmp_path):
    database.symlink_to(real := database.rename(tmp_path / "real.sqlite3"))
    play_on_and_kill(database)
    shutil.copy(backup, database)
    assert "would ruin it" in refusal("results")
    assert run("admin", "restore", backup).status == 0
    assert (database.is_symlink(), bans_in(real)) == (True, 1)


async def test_a_first_start_that_fails_leaves_nothing_in_the_way(folder, monkeypatch):
    with monkeypatch.context() as broken, refused(r"store\.unavailable"):
        broken.setattr(migrations, "SCRIPTS", (folder / "missing.sql",))
        async with lobby_in(folder):
            pass
    assert contents(folder) == {}


def test_a_restore_keeps_what_was_there_so_that_it_can_be_undone(database, backup):
    play_on_and_kill(database)
    said = [run("admin", "restore", backup).out for _ in range(2)]
    first, second = sorted(database.parent.glob("server.sqlite3.*"))
    assert (str(first) in said[0], str(second) in said[1]) == (True, True)
    assert [bans_in(path) for path in (database, first, second)] == [1, 301, 1]
    assert {stat.S_IMODE(path.stat().st_mode) for path in (database, first)} == {0o600}
    assert (run("admin", "restore", first).status, bans_in(database)) == (0, 301)


@pytest.mark.parametrize("left", [None, b"", b"rubbish" * 100])
def test_a_restore_replaces_a_database_that_is_gone_or_ruined(database, backup, left):
    database.unlink() if left is None else database.write_bytes(left)
    assert (run("admin", "restore", backup).status, bans_in(database)) == (0, 1)
    kept = [path.read_bytes() for path in database.parent.glob("server.sqlite3.*")]
    assert kept == ([] if left is None else [left])


def test_a_refused_restore_changes_nothing(database, backup, tmp_path):
    def file(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    whole = backup.read_bytes()
    with closing(sqlite3.connect(file("partial", whole))) as sql:
        sql.execute("DROP TABLE bans")
    play_on_and_kill(database)
    before = contents(database.parent)
    for source, words in (
        (tmp_path / "missing", "no such file"),
        (tmp_path, "a folder"),
        (file("empty", b""), "is no backup"),
        (file("text", b"a shopping list\n" * 20), "is no backup"),
        (foreign_database(tmp_path / "accounts.db"), "is no backup"),
        (file("half", whole[: len(whole) // 2]), "cut short"),
        (tmp_path / "partial", "no such table: bans"),
        (file("newer", whole[:63] + b"\x63" + whole[64:]), "Upgrade"),
    ):
        assert words in refusal("restore", source)
    with owning(ServerFolder(database.parent)):
        assert "Stop it first" in refusal("restore", backup)
    assert contents(database.parent) == before


async def test_another_programs_database_is_not_migrated(folder):
    before = foreign_database(folder / "server.sqlite3").read_bytes()
    with refused(r"store\.foreign$"):
        async with lobby_in(folder):
            pass
    assert contents(folder) == {folder / "server.sqlite3": before}


async def test_automatic_copies_last_14_days_and_the_hosts_own_stay(folder):
    ages = {"schema-1": 15, "before-restore-2027-01-04-1": 15, "schema-6": 13, "schema-1.mine": 99}
    for ending, days in ages.items():
        (path := folder / f"server.sqlite3.{ending}").touch()
        os.utime(path, (time.time() - days * 86_400,) * 2)
    async with lobby_in(folder):
        left = {path.name.removeprefix("server.sqlite3.") for path in folder.glob("*.sqlite3.*")}
    assert left == {"schema-6", "schema-1.mine"}
