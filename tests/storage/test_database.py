import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.database import VERSION, Database
from tests.support.hall import clubhouse, play, short_config
from tests.support.tables import settled


def test_a_newer_database_is_refused_untouched(tmp_path):
    path = tmp_path / "server.sqlite3"
    with closing(sqlite3.connect(path)) as newer:
        newer.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(ProblemError, match=r"store\.newer"):
        Database(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "server.sqlite3"
    path.write_text("a shopping list\n" * 20)
    with pytest.raises(ProblemError, match=r"store\.unusable"):
        Database(path)
    assert path.read_text() == "a shopping list\n" * 20


async def test_every_step_is_stored_before_it_is_shown(tmp_path):
    async with clubhouse(tmp_path) as club:
        anna, stored = club.member("anna"), []
        link = await anna.open(short_config())
        deliver = link.deliver

        def check(update):
            ((game,),) = club.database.rows("SELECT id FROM games")
            stored.append(club.games.load(game).record.position == update.view.position)
            deliver(update)

        link.deliver = check
        await play(link)
        assert set(stored) == {True}


async def test_when_storage_fails_the_game_goes_on_and_says_so(tmp_path):
    async with clubhouse(tmp_path) as club:
        anna = club.member("anna")
        club.database.rows("PRAGMA query_only = ON")
        view = (await play(await anna.open(short_config()))).view
        assert (view.unsaved.key, anna.visit.room.value.result) == ("store.failed", None)


async def test_a_key_keeps_its_settings_and_a_guest_does_not(tmp_path):
    async with clubhouse(tmp_path) as club:
        for member, kept in ((club.member("anna"), True), (club.guest("bob"), False)):
            library = club.library(member)
            await library.keep_settings(replace(library.settings, bell=True))
            assert (library.settings.bell, club.library(member).settings.bell) == (True, kept)


async def test_newer_settings_and_a_damaged_game_are_named_and_left_alone(tmp_path):
    async with clubhouse(tmp_path) as club:
        anna = club.member("anna")
        await play(await anna.open(short_config()))
        club.people.keep_settings(anna.id, '{"format": 99}')
        club.database.rows("UPDATE games SET steps = 'R9 @7'")
        library = club.library(anna)
        assert await library.games() == []
        assert [p.key for p in library.take_problems()] == ["store.bad_settings", "store.damaged"]
        with pytest.raises(ProblemError):
            await library.keep_settings(library.settings)
        assert club.people.settings(anna.id) == '{"format": 99}'


async def test_old_games_expire_but_for_a_key_holders_history(tmp_path):
    async with clubhouse(tmp_path) as club:
        anna, guest = club.member("anna"), club.guest("bob")
        for member in (anna, guest):
            await play(await member.open(short_config()))
            await settled(await member.open(short_config(length=24)))
        assert club.games.expire(time.time() - 60) == 0
        assert club.games.expire(time.time() + 60) == 3
        club.people.expire(time.time() + 60)
        assert len(await club.library(anna).games()) == 1
        assert club.database.rows("SELECT name FROM people") == [("anna",)]
