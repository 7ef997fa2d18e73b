"""`admin results`, and the time of a night."""

import asyncio
import codecs
import csv
import os
import shutil
from dataclasses import replace
from datetime import date, datetime, time, timedelta

import pytest

from ddd_tui.cli.admin_night import seconds_until
from ddd_tui.cli.server.lobby import owning
from ddd_tui.engine import Player
from ddd_tui.storage.server.folder import ServerFolder
from tests.support.lobby import lobby_in, play, short_config
from tests.support.night import play_for_the_night, start_night
from tests.support.program import ROOT, run, started

SCHEMA_6 = ROOT / "tests/data/4c7a5bf/server/server.sqlite3"


@pytest.fixture
def folder(home):
    (home / "server").mkdir(parents=True)
    return home / "server"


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
    (row,) = csv.DictReader(
        run("admin", "results", "--csv").out.removeprefix("\ufeff").splitlines()
    )
    assert (row["players"], row["winner"]) == (f"'{name}, {name}", f"'{name}")
    assert row["record"] == room.view.stage.result.record_id


def csv_rows(*flags, **environment):
    with started("admin", "results", "--csv", *flags, env=os.environ | environment) as process:
        written = process.stdout.buffer.read()
    assert written.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(written.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
def test_the_csv_is_utf_8_with_its_mark_whatever_the_system_uses(folder, encoding):
    shutil.copy(SCHEMA_6, folder)
    rows = csv_rows(PYTHONIOENCODING=encoding)
    assert list(rows[0]) == ["date", "players", "winner", "record", "night", "rated", "forfeits"]
    assert [(row["night"], row["rated"], row["forfeits"]) for row in rows] == [
        ("", "no", ""),
        ("", "yes", ""),
        ("", "yes", "cili"),
        ("Tuesday", "no", ""),
    ]
    assert rows[2]["winner"] == "Győző"


async def test_results_are_narrowed_to_the_latest_night_or_a_days(folder):
    shutil.copy(SCHEMA_6, folder)
    async with lobby_in(folder, keep_days=100_000) as lobby:
        lobby.sql("UPDATE nights SET starts = ?", datetime(2026, 3, 3, 23, 50).timestamp())
        people = await lobby.members("dora", "emil")
        await start_night(lobby, *people, name="=cmd")
        await asyncio.gather(*map(play_for_the_night, people))
    assert [row["night"] for row in csv_rows("--night")] == ["'=cmd"]
    assert [row["night"] for row in csv_rows("--night", "2026-03-03")] == ["Tuesday"]
    ran = run("admin", "results", "--night", "2026-03-04")
    assert (ran.status, ran.out, "No club night began on 2026-03-04" in ran.err) == (1, "", True)


@pytest.mark.parametrize(("at", "seconds"), [(31, 20), (30, 0), (29, 86_400 - 100)])
def test_a_night_begins_the_next_time_that_the_clock_says_so(at, seconds):
    assert seconds_until(time(19, at), datetime(2027, 1, 4, 19, 30, 40)) == seconds


def test_a_server_that_takes_no_orders_yet_is_said_to_wait(folder):
    with owning(ServerFolder(folder)):
        assert "waiting for its broker" in run("admin", "who").err


def test_a_night_can_be_planned_for_any_day_that_is_to_come():
    assert seconds_until(datetime(2027, 1, 8, 19, 30), datetime(2027, 1, 4, 19, 30)) == 4 * 86_400
    day = date.today() + timedelta(days=9)
    for text, status in [
        (f"{day}T19:30", 1),  # which is well formed, and finds no server
        (f"{day} 19:30", 1),
        ("2001-01-08T19:30", 2),
        ("2027-02-30T19:30", 2),
        (str(day), 2),
    ]:
        assert run("admin", "night", "start", "--minutes", 5, "--at", text).status == status
