"""Dropping, idling and coming back at a shared table."""

import asyncio

from ddd_tui.bus.commands import Reclaim
from ddd_tui.bus.room_view import ClosedView
from tests.support.lobby import (
    eventually,
    play,
    play_together,
    refused,
    short_config,
    stage,
    until,
)

LONG = short_config(length=12)


def bobs_roll(view):
    return bool(view.position.roll) and view.asks(frozenset({1}))


async def test_a_guest_gets_the_same_seat_and_roll_back_by_their_code(lobby):
    bob = await lobby.guest("bob")
    anna, _ = rooms = await lobby.table(await lobby.member("anna"), bob, config=LONG)
    before = (await play_together(rooms, bobs_roll)).view
    code = await bob.disconnect()
    assert code == bob.me.return_code
    assert (await until(anna, lambda view: view.stage.away)).stage.away == {1}
    with refused("not_a_guest"):
        await (await lobby.member("cleo")).join(code)
    again = await lobby.guest("bob")
    view = (await again.join(code.lower().replace("-", " "))).view
    assert (view.role.seats, view.update.view) == ({1}, before)
    assert (again.me.name, again.me.return_code) == ("~bob", code)
    await until(anna, lambda view: not view.stage.away)


async def test_a_new_connection_takes_the_seat_from_one_that_hangs(lobby):
    anna, first, second = await lobby.members("anna", "bob", "bob")
    _, old = await lobby.table(anna, first)
    new = await second.rejoin()
    await first.disconnect()
    assert (await stage(old, ClosedView)).reason.key == "room.taken_over"
    assert new.view.role.seats == {1}
    assert (await anna.rejoin()).view.stage.away == set()


async def test_after_the_grace_a_bot_plays_and_then_hands_the_seat_back(start_lobby):
    async with start_lobby(grace_seconds=0.01) as lobby:
        people = await lobby.members("anna", "bob")
        anna, bob = await lobby.table(*people, config=short_config(length=24))
        await bob.leave()
        update = await play(anna, lambda view: view.absent and view.asks(frozenset({0})))
        assert update.view.absent == {1}
        bob = await people[1].rejoin()
        assert (await play_together([anna, bob], bobs_roll)).view.covered == set()


async def test_the_clock_runs_out_on_somebody_who_is_there_until_they_wake(start_lobby):
    async with start_lobby(turn_seconds=0.05) as lobby:
        rooms = await lobby.table(*await lobby.members("anna", "bob"), config=LONG)
        (idler,) = (await until(rooms[0], lambda view: view.update.view.absent)).update.view.absent
        other = frozenset({1 - idler})
        view = await until(rooms[0], lambda view: view.update.view.asks(other))
        assert view.seconds_left is None  # nobody else is waiting
        await rooms[idler].send(Reclaim())
        assert (await until(rooms[0], lambda view: not view.update.view.absent)).seconds_left


async def test_coming_back_buys_no_time(lobby):
    people = await lobby.members("anna", "bob")
    anna, bob = rooms = await lobby.table(*people, config=LONG)
    await play_together(rooms, bobs_roll)
    seconds = anna.view.seconds_left
    await bob.leave()
    assert (await until(anna, lambda view: view.stage.away)).seconds_left <= 30
    assert 30 < (await people[1].rejoin()).view.seconds_left < seconds


async def test_a_rated_seat_that_a_bot_finishes_is_lost_whatever_the_dice_did(start_lobby):
    async with start_lobby(grace_seconds=0.001) as lobby:
        (anna, bob), winners = await lobby.members("anna", "bob"), []
        lobby.sql("UPDATE members SET played_out = 1")
        while 1 not in winners:
            stays, goes = await lobby.table(anna, bob, config=short_config(length=8), rated=True)
            await goes.leave()
            view = (await play(stays)).view
            assert view.forfeits == {1}
            winners.append(view.position.winner)
            await stays.leave()
        rows = (await anna.leaderboard()).rows
        assert [(row.name, row.wins) for row in rows] == [("anna", len(winners)), ("bob", 0)]


async def test_a_winner_who_leaves_at_once_has_still_won(start_lobby):
    async with start_lobby(grace_seconds=0.01) as lobby:
        people = await lobby.members("anna", "bob")
        rooms = await lobby.table(*people, config=LONG, rated=True)
        update = await play_together(rooms, lambda view: view.position.winner is not None)
        await asyncio.gather(*(room.leave() for room in rooms))
        await eventually(lambda: not lobby.rooms_open)
        best, _ = (await people[0].leaderboard()).rows
        assert (best.name, best.wins) == (("anna", "bob")[update.view.position.winner], 1)


async def test_a_game_that_everybody_has_left_stands_still_and_then_expires(start_lobby):
    async with start_lobby(grace_seconds=0.02, abandon_seconds=0.4) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        rooms = await lobby.table(anna, bob, config=LONG)
        before = (await play_together(rooms, bobs_roll)).view
        await asyncio.gather(*(room.leave() for room in rooms))
        await asyncio.sleep(0.05)
        assert (await anna.unfinished()).latest.record.position == before.position
        await eventually(lambda: not lobby.rooms_open)
        assert (await anna.unfinished()).games == ()


async def test_after_a_restart_a_shared_game_goes_on_from_its_last_shown_move(start_lobby):
    async with start_lobby() as lobby:
        bob = await lobby.guest("bob")
        rooms = await lobby.table(await lobby.member("anna"), bob, config=LONG)
        before = await play_together(rooms, bobs_roll)
    async with start_lobby() as lobby:
        anna, guest = await lobby.member("anna"), await lobby.guest("x")
        rooms = [await anna.rejoin(), await guest.join(bob.me.return_code)]
        assert rooms[1].view.update.view == before.view
        assert (await play_together(rooms)).view.position.finished
