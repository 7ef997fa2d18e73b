"""What is stored, and what happens when the database fails or grows old."""

import time
from contextlib import ExitStack

import pytest

from ddd_tui.bus.admin_requests import Ban, ForgetMember, GetStatus, Invite, StartNight
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.config.settings import Settings
from ddd_tui.text import Translator
from tests.support.lobby import (
    asking,
    locked_by_another_program,
    play,
    play_into_the_race,
    play_together,
    refused,
    short_config,
    until,
)
from tests.support.night import seated, start_night
from tests.support.tables import answer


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


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr("ddd_tui.table.table.RETRY_SECONDS", 0.01)


async def move_into_a_stall(rooms):
    """Gives the update that was answered."""
    before = await play_together(rooms, lambda view: view.choices)
    mover = next(room for room in rooms if before.view.position.mover in room.view.role.seats)
    assert await mover.send(answer(before)) is None
    for room in rooms:
        view = (await until(room, lambda view: view.update.view.stalled)).update.view
        assert (view.position, view.choices) == (before.view.position, ())
    assert (await mover.send(answer(before))).key == "game.stalled"
    return before


@pytest.mark.usefixtures("quick_retries")
async def test_a_new_game_that_cannot_be_stored_shows_no_roll_and_says_why(lobby):
    anna = await lobby.member("anna")
    lobby.sql("CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT raise(FAIL, 'full'); END")
    view = (room := await anna.open(short_config())).view.update.view
    assert (view.stalled.key, view.record.steps) == ("store.failed", ())
    lobby.sql("DROP TRIGGER full")
    assert (await play(room)).view.stalled is None


@pytest.mark.usefixtures("quick_retries")
@pytest.mark.parametrize("in_night", [False, True])
async def test_a_game_waits_for_its_database_with_its_clocks_stopped(lobby, clock, in_night):
    people = await lobby.members("anna", "bob")
    if in_night:
        await start_night(lobby, *people)
        rooms = [await seated(each) for each in people]
    else:
        rooms = await lobby.table(*people, config=short_config(length=12), rated=True)
    await play_into_the_race(rooms)
    with locked_by_another_program(lobby):
        before = await move_into_a_stall(rooms)
        await rooms[1].leave()
        await clock.skip(500)
    going = await until(rooms[0], lambda view: view.update.revision > before.revision)
    await clock.skip(10)
    rooms[1] = await people[1].join(going.code)
    view = rooms[1].view.update.view
    assert (view.stalled, view.absent, view.forfeits) == (None, set(), set())
    assert (await play_together(rooms)).view.forfeits == set()


async def test_stopping_while_the_database_fails_loses_nothing_that_was_shown(start_lobby):
    with ExitStack() as lock:
        async with start_lobby() as lobby:
            people = await lobby.members("anna", "bob")
            await play_into_the_race(
                rooms := await lobby.table(*people, config=short_config(length=12))
            )
            lock.enter_context(locked_by_another_program(lobby))
            shown = await move_into_a_stall(rooms)
    async with start_lobby() as lobby:
        room = await (await lobby.member("anna")).rejoin()
        assert (await asking(room)).view.position == shown.view.position


async def test_no_code_is_given_out_for_a_table_that_cannot_be_stored(lobby):
    anna = await lobby.member("anna")
    with locked_by_another_program(lobby), refused(r"store\.failed"):
        await anna.open_table(short_config(), RoomOptions())
    assert (await lobby.transport.request(GetStatus())).tables == ()


@pytest.mark.parametrize("order", [Ban("anna"), ForgetMember("anna"), Invite(), StartNight(60)])
async def test_the_host_is_told_of_a_lock_and_not_to_give_the_file_up(lobby, order):
    anna = await lobby.member("anna")
    with locked_by_another_program(lobby), refused(r"store\.unavailable") as caught:
        await lobby.transport.request(order)
    assert "another program has locked it" in Translator().problem(caught.value.problem)
    assert (await anna.games()).games == ()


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
    await lobby.expire()
    assert lobby.sql("SELECT count(*) FROM games") == [(5,)]
    await lobby.flushed()
    lobby.sql("UPDATE games SET changed = ?", time.time() - 15 * 86_400)
    lobby.sql("UPDATE members SET seen = 0")
    await lobby.expire()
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
