"""What is stored, and what happens when the database fails or grows old."""

import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from ddd_tui.bus.room_view import FinishedView
from ddd_tui.config.settings import Settings
from ddd_tui.lobby.expiry import expire
from tests.support.lobby import (
    asking,
    eventually,
    play,
    play_together,
    refused,
    short_config,
    until,
)
from tests.support.tables import answer


@contextmanager
def locked_by_another_program(lobby):
    with closing(sqlite3.connect(lobby.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def test_every_step_is_stored_before_it_is_shown(lobby):
    room, checked = await (await lobby.member("anna")).open(short_config()), 0
    async for view in room:
        shown = "\n".join(map(str, view.update.view.record.steps))
        assert lobby.sql("SELECT steps FROM games")[0][0].startswith(shown)
        checked += 1
        if view.update.view.position.finished:
            break
        if view.update.view.asks(view.role.seats):
            room.send(answer(view.update))
    assert checked > 20


async def test_when_storage_fails_the_game_goes_on_and_says_so(lobby):
    anna = await lobby.member("anna")
    lobby.sql("CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT raise(FAIL, 'full'); END")
    room = await anna.open(short_config())
    view = (await play(room)).view
    assert (view.unsaved.key, room.view.stage.result) == ("store.failed", None)


@pytest.fixture
def quick_retries(monkeypatch):
    for module in ("backlog", "table"):
        monkeypatch.setattr(f"ddd_tui.table.{module}.RETRY_SECONDS", 0.01)


@pytest.mark.usefixtures("quick_retries")
@pytest.mark.parametrize("they_leave", [False, True])
async def test_a_game_that_ends_under_a_lock_is_stored_and_rated_afterwards(lobby, they_leave):
    people = await lobby.members("anna", "bob")
    rooms = await lobby.table(*people, config=short_config(length=8), rated=True)
    with locked_by_another_program(lobby):
        assert (await play_together(rooms)).view.unsaved.key == "store.failed"
        for person in people if they_leave else ():
            await person.disconnect()
    await eventually(lambda: lobby.sql("SELECT finished FROM games") == [(1,)])
    assert lobby.sql("SELECT games FROM members") == [(1,), (1,)]
    if not they_leave:
        view = await until(rooms[0], lambda view: view.stage.result)
        assert isinstance(view.stage, FinishedView)
        assert view.update.view.unsaved is None
        assert view.stage.result.points[0] == 1000


async def test_a_game_left_under_a_lock_goes_on_from_its_last_step(lobby):
    anna, bob = await lobby.members("anna", "bob")
    await (await bob.open(short_config(length=24))).leave()
    room = await anna.open(short_config(length=12))
    with locked_by_another_program(lobby):
        left = await play(room, lambda view: view.position.turns > 9 and view.asks({0}))
        await room.leave()
        stale = (await anna.unfinished()).latest
        with refused(r"store\.failed"):
            await anna.resume(stale)
        assert (await bob.resume((await bob.unfinished()).latest)).view.update
    assert (await asking(await anna.resume(stale))).view.position == left.view.position


@pytest.mark.parametrize("size", [0, 1, None])
async def test_an_emptied_database_stops_the_server_and_keeps_its_log(start_lobby, tmp_path, size):
    log = tmp_path / "server.sqlite3-wal"
    log.write_bytes(b"the latest games")
    if size is not None:
        (tmp_path / "server.sqlite3").write_bytes(b"S" * size)
    with refused(r"store\.emptied") as caught:
        async with start_lobby():
            pass
    assert str(caught.value.problem.facts["path"]) == str(tmp_path / "server.sqlite3")
    assert log.read_bytes() == b"the latest games"


async def test_the_host_is_told_the_path_of_a_damaged_database(start_lobby):
    async with start_lobby() as lobby:
        lobby.sql("DROP TABLE bans")
    with refused(r"store\.unusable") as caught:
        async with start_lobby():
            pass
    assert str(caught.value.problem.facts["path"]) == str(lobby.path)


async def test_a_known_member_gets_in_while_the_database_is_locked(lobby):
    await lobby.member("anna")
    with locked_by_another_program(lobby):
        assert (await lobby.member("anna")).me.name == "anna"
        with refused(r"store\.failed"):
            await lobby.member("bob")


async def test_newer_settings_and_a_damaged_game_are_named_and_left_alone(lobby):
    await play(await (await lobby.member("anna")).open(short_config()))
    lobby.sql("UPDATE members SET settings = ?", '{"format": 99}')
    lobby.sql("UPDATE games SET steps = 'R9 @7'")
    anna = await lobby.member("anna")
    past = await anna.games()
    assert (past.games, [problem.key for problem in past.problems]) == ((), ["store.damaged"])
    assert anna.welcome.warnings[0].key == "store.bad_settings"
    with refused("bad_settings"):
        await anna.save_settings(Settings(), {"bell"})
    assert lobby.sql("SELECT settings FROM members") == [('{"format": 99}',)]


async def test_old_games_expire_but_for_a_members_history_and_what_is_in_use(lobby):
    anna, guest, busy = await lobby.member("anna"), await lobby.guest("b"), await lobby.guest("c")
    for client in (anna, guest):
        await play(await client.open(short_config()))
        await asking(await client.open(short_config(length=24)))
        await client.disconnect()
    await asking(await busy.open(short_config(length=24)))
    await expire(lobby.inside.context, lobby.inside.rooms)
    assert lobby.sql("SELECT count(*) FROM games") == [(5,)]
    await lobby.inside.database.flushed()
    lobby.sql("UPDATE games SET changed = ?", time.time() - 15 * 86_400)
    lobby.sql("UPDATE members SET seen = 0")
    await expire(lobby.inside.context, lobby.inside.rooms)
    assert lobby.sql("SELECT finished FROM games ORDER BY 1") == [(0,), (1,)]
    assert lobby.sql("SELECT name FROM members ORDER BY id") == [("anna",), ("~c",)]


async def test_the_leaderboard_comes_in_pages_each_with_ones_own_place(lobby):
    people = await lobby.members(*(f"p{letter}" for letter in "abcdefghjkmnpqrstuvw"))
    lobby.sql("UPDATE members SET games = 1, mu = 50 - id / 2")  # in pairs that tie
    for skip, first in [(-1, 0), (0, 0), (7, 7), (10**30, 20)]:
        page = await people[18].leaderboard(skip)
        ranked = [(rank, each.me.name) for rank, each in enumerate(people, start=1)]
        assert [row[:2] for row in page.rows] == ranked[first:]
        assert (page.skipped, page.total, page.own[:2]) == (first, 20, ranked[18])
