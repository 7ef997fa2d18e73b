"""Invitations and matches outlive a connection, and a restart."""

import asyncio
from dataclasses import replace

import pytest

from ddd_tui.bus.admin_requests import GetStatus
from ddd_tui.bus.room_view import PlayingView, RoomOptions, WaitingView
from tests.support.lobby import eventually, play, play_together, refused, short_config, stage

PRIVATE = RoomOptions(private=True)
MATCH = replace(short_config(), target=2)


async def test_an_invitation_outlives_its_openers_connection_and_a_restart(start_lobby):
    config = replace(short_config(players=4, colours=5, level="beginner"), target=3)
    async with start_lobby() as lobby:
        anna = await lobby.member("anna")
        before = (await anna.open_table(config, PRIVATE)).view
        await anna.disconnect()
        assert (await (await lobby.member("anna")).rejoin()).view.code == before.code
    async with start_lobby() as lobby:
        anna, bob = await lobby.members("anna", "bob")
        after = (await bob.join(before.code)).view
        assert (after.options, after.stage.config) == (PRIVATE, before.stage.config)
        assert await anna.rejoin(only_games=True) is None
        back = (await anna.rejoin()).view.stage
        assert ([seat.name for seat in back.seats[:2]], back.opener) == (["anna", "bob"], 0)


@pytest.mark.parametrize("kind", ["member", "browser"])
@pytest.mark.parametrize(("seconds", "opener"), [(35, 0), (590, 0), (601, 1)])
async def test_an_opener_who_is_away_keeps_seat_and_start_while_the_invitation_lasts(
    lobby, clock, kind, seconds, opener
):
    anna = await getattr(lobby, kind)("anna")
    code = (await anna.open_table(short_config(), PRIVATE)).view.code
    await anna.disconnect()
    friend = await (await lobby.member("bob")).join(code)
    await clock.skip(seconds)
    back = await (await getattr(lobby, kind)("anna")).rejoin()
    assert (back.view.stage.own_seat, back.view.stage.opener) == (0, opener)
    await [back, friend][opener].ready()
    await stage(friend, PlayingView)


async def test_seats_that_are_kept_neither_lock_their_opener_out_nor_pile_up(lobby, clock):
    for _ in range(5):
        anna = await lobby.member("anna")
        await anna.open_table(short_config(), PRIVATE)
        await anna.disconnect()
    assert len((await lobby.transport.request(GetStatus())).tables) == 3
    await clock.skip(601)
    assert (await lobby.transport.request(GetStatus())).tables == ()


async def test_an_invitation_that_nobody_sits_at_lapses_for_good(start_lobby):
    async with start_lobby(invitation_seconds=0.05) as lobby:
        anna = await lobby.member("anna")
        room = await anna.open_table(short_config(), PRIVATE)
        await room.leave()
        assert await anna.rejoin() is None
        await eventually(lambda: not lobby.rooms_open)
    async with start_lobby() as lobby:
        with refused("no_such_code"):
            await (await lobby.member("bob")).join(room.view.code)


async def test_a_member_leaves_only_so_many_empty_invitations(start_lobby):
    async with start_lobby(max_tables=2) as lobby:
        anna, codes = await lobby.member("anna"), []
        for _ in range(4):
            room = await anna.open_table(short_config(), PRIVATE)
            codes.append(room.view.code)
            await room.leave()
        assert [table.code for table in await lobby.tables()] == codes[-2:]


async def test_a_shared_match_waits_for_its_players_across_a_restart(start_lobby):
    async with start_lobby() as lobby:
        bob = await lobby.guest("bob")
        rooms = await lobby.table(await lobby.member("anna"), bob, config=MATCH)
        score = (await play_together(rooms)).view.match
        return_code = await bob.disconnect()
    async with start_lobby() as lobby:
        anna = await (await lobby.member("anna")).rejoin()
        await anna.ready()
        stranger = await (await lobby.member("cleo")).join(anna.view.code)
        assert (stranger.view.stage.own_seat, stranger.view.seconds_left) == (None, None)
        bob = await (await lobby.guest("x")).join(return_code)
        await bob.ready()
        view = (await stage(bob, PlayingView)).update.view
        assert (view.match, bob.view.role.seats) == (score, {1})
        assert lobby.sql("SELECT count(*), count(DISTINCT match_id) FROM games") == [(2, 1)]


async def test_a_match_whose_room_has_lapsed_goes_on_by_continue(start_lobby):
    async with start_lobby(invitation_seconds=0.01) as lobby:
        people = await lobby.members("anna", "bob")
        rooms = await lobby.table(*people, config=MATCH)
        await play_together(rooms)
        for room in rooms:
            await room.leave()
        await eventually(lambda: not lobby.rooms_open)
        rooms = [await each.resume((await each.unfinished()).latest) for each in people]
        assert rooms[0].view.code == rooms[1].view.code
        assert isinstance(rooms[0].view.stage, WaitingView)


async def test_a_solo_match_goes_on_by_continue_until_it_is_won(lobby):
    anna = await lobby.member("anna")
    room, games = await anna.open(MATCH), 0
    while room:
        match = (await play(room)).view.match
        await room.leave()
        games += 1
        assert sum(match.wins) == games
        saved = (await anna.unfinished()).latest
        room = saved and await anna.resume(saved)
    assert match.champion is not None


async def test_guests_who_come_and_go_leave_only_so_many_invitations(start_lobby):
    async with start_lobby(max_per_address=3) as lobby:
        for address in ["192.0.2.9"] + ["192.0.2.1"] * 6:
            guest = await lobby.guest("eve", address)
            await guest.open_table(short_config(), PRIVATE)
            await guest.disconnect()
        assert lobby.rooms_open == 1 + 3


async def test_a_match_goes_on_under_a_players_new_name(lobby):
    people = await lobby.members("anna", "bob")
    anna, bob = rooms = await lobby.table(*people, config=MATCH)
    await play_together(rooms)
    await bob.leave()
    await people[1].rename("carl")
    bob = await people[1].join(anna.view.code)
    await asyncio.gather(anna.ready(), bob.ready())
    players = (await stage(bob, PlayingView)).update.view.players
    assert [player.name for player in players] == ["anna", "carl"]


async def test_two_connections_that_continue_a_match_at_once_get_one_game(lobby):
    here, there = await lobby.members("anna", "anna")
    room = await here.open(MATCH)
    await play(room)
    await room.leave()
    saved = (await here.unfinished()).latest
    await asyncio.gather(here.resume(saved), there.resume(saved), return_exceptions=True)
    assert lobby.rooms_open == 1


async def test_an_opener_who_chose_to_leave_is_not_led_back_after_a_restart(start_lobby):
    async with start_lobby() as lobby:
        room = await (await lobby.member("anna")).open_table(short_config(), RoomOptions())
        await room.leave()
    async with start_lobby() as lobby:
        assert await (await lobby.member("anna")).rejoin() is None
        assert lobby.rooms_open == 1
