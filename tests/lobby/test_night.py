"""A club night, from the host's order to the prizes."""

import asyncio
from collections import Counter

import pytest

from ai.findings import stakes_of
from ai.review import counted_decisions
from ddd_tui.bus.admin_requests import (
    Ban,
    ForgetMember,
    GetStatus,
    SetDraining,
    StartNight,
    StopNight,
)
from ddd_tui.bus.commands import Resign
from ddd_tui.bus.night_view import NightActivity, NightStage
from ddd_tui.engine.forfeits import Forfeit, forfeits
from tests.support.lobby import asking, first, play, play_together, refused, short_config, until
from tests.support.night import (
    night_view,
    play_for_the_night,
    seated,
    seen,
    standings,
    start_night,
)

pytestmark = pytest.mark.usefixtures("clock")


async def until_over(player):
    views = player.club.night_views()
    return await seen(views, lambda view: view.standings.night.stage is NightStage.OVER)


async def play_a_round(lobby, players):
    """Everybody who has a table plays that game."""
    with_table = [player for player in players if (await night_view(player)).table]
    await asyncio.gather(*map(play_for_the_night, with_table))
    return len(with_table)


async def games_under_way(player, count):
    views = player.club.projector_views()
    return await seen(views, lambda view: len(view.standings.games) == count)


async def test_a_night_of_seven_is_played_to_its_end_across_a_restart(start_lobby, clock):
    names = [f"player{n}" for n in range(7)]
    async with start_lobby() as lobby:
        players = await lobby.members(*names)
        await start_night(lobby, *players, name="Friday", delay=60)
        assert (await first(players[0].club.views())).night.stage is NightStage.PLANNED
        await clock.skip(60)
        await games_under_way(players[0], 3)
        assert await play_a_round(lobby, players) == 6
        await clock.skip(6)
        await games_under_way(players[0], 3)
    async with start_lobby() as lobby:
        players = await lobby.members(*names)
        for player in players:
            await player.club.join_night(only_if_playing=True)
        await lobby.transport.request(StopNight())
        assert await play_a_round(lobby, players) == 6
        final = (await until_over(players[0])).standings
        assert [night.winner for night in await players[0].club.past_nights()] == [final.rows[0][1]]
        pairs = Counter(lobby.sql("SELECT sum(member * member) FROM seats GROUP BY game"))
    assert [sum(row[column] for row in final.rows) for column in (2, 3, 4)] == [12, 12, 6]
    assert (min(row.games for row in final.rows), max(pairs.values())) == (1, 1)
    order = [(-row.points, -row.accuracy) for row in final.rows]
    assert order == sorted(order)


async def test_a_game_ends_at_first_place_and_is_graded_and_gives_no_help(lobby):
    anna, bob = await lobby.member("anna"), await lobby.guest("bob")
    await start_night(lobby, anna, bob)
    rooms = [await seated(anna), await seated(bob)]
    with refused("no_coach"):
        await anna.check_coach()
    await asyncio.gather(*(play(room, lambda view: view.decided) for room in rooms))
    last = (await seen(anna.club.night_views(), lambda v: v.last_game and v.last_game[3])).last_game
    await until(rooms[0], lambda view: view.update.view.position.finished)
    assert (await lobby.transport.request(GetStatus())).tables == ()
    record, (seat,) = await anna.club.record(last.record_id), rooms[0].view.role.seats
    decisions = [each for each in counted_decisions(record) if each.seat == seat]
    assert last.accuracy == pytest.approx(stakes_of(decisions, seat).accuracy)
    assert last.mistake.loss == max(each.loss for each in decisions)
    assert (last.points, forfeits(record)) == (2 * (record.position.winner == seat), set())


async def test_the_second_prize_takes_three_games_and_first_moves_are_shared(lobby, clock):
    players = await lobby.members("anna", "bob")
    await start_night(lobby, *players)
    for game in range(4):
        assert game > 2 or (await standings(lobby)).most_accurate is None
        await clock.skip(6 * bool(game))
        await asyncio.gather(*map(play_for_the_night, players))
    await lobby.transport.request(StopNight())
    final = (await until_over(players[0])).standings
    assert final.most_accurate == max(final.rows, key=lambda row: row.accuracy)
    assert lobby.sql("SELECT sum(began) FROM night_results GROUP BY player") == [(2,), (2,)]


async def test_somebody_who_drops_forfeits_after_the_grace_and_is_paused(start_lobby, clock):
    async with start_lobby(night_turn_seconds=100) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        await start_night(lobby, anna, bob)
        room, _ = await seated(anna), await seated(bob)
        await bob.disconnect()
        await clock.skip(29)
        assert (await standings(lobby)).games
        await clock.skip(2)
        await until(room, lambda view: view.update.view.position.finished)
        record = await anna.club.record(room.view.stage.result.record_id)
        assert [record.players[seat].name for seat in forfeits(record, Forfeit.ABSENT)] == ["bob"]
        bob = await lobby.member("bob")
        await bob.club.join_night(only_if_playing=True)
        await clock.skip(60)
        view = await seen(bob.club.night_views(), lambda view: view.last_game)
        assert (view.table, view.own.activity) == (None, NightActivity.PAUSED)
        assert [(row.name, row.points) for row in view.standings.rows] == [("anna", 2), ("bob", 0)]
        await bob.club.join_night()
        await seated(bob)


async def test_running_out_of_the_nights_own_clock_forfeits(lobby, clock):
    def in_round_four(view):
        return view.position.round == 4 and view.choices

    players = await lobby.members("anna", "bob")
    await start_night(lobby, *players)
    rooms = [await seated(player) for player in players]
    updates = await asyncio.gather(*(play(room, in_round_four) for room in rooms))
    mover = updates[0].view.position.mover
    await clock.skip(19)
    assert (await standings(lobby)).games
    await clock.skip(2)
    view = await until(rooms[0], lambda view: view.update.view.decided)
    assert view.update.view.forfeits == {mover}


async def test_a_table_that_everybody_has_left_does_not_keep_the_night_open(lobby, clock):
    anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
    await start_night(lobby, anna, bob, minutes=1)
    await games_under_way(cleo, 1)
    await clock.skip(61)
    with refused("night.too_late"):
        await cleo.club.join_night()
    await clock.skip(60)
    assert [row.points for row in (await until_over(cleo)).standings.rows] == [0, 0]
    with refused("night.over"):
        await cleo.club.join_night()


async def test_too_few_for_a_table_start_a_smaller_one_without_bots(lobby, clock):
    players = await lobby.members("anna", "bob", "cleo")
    await start_night(lobby, *players, seats=5)
    await clock.skip(10)
    assert not (await standings(lobby)).games
    await clock.skip(6)
    update, *_ = await asyncio.gather(*map(play_for_the_night, players))
    assert [player.human for player in update.view.players] == [True] * 3
    assert [row.points for row in (await standings(lobby)).rows] == [3, 0, 0]


async def test_a_member_on_two_devices_plays_on_the_later_and_never_against_themselves(
    lobby, clock
):
    laptop, phone, bob = await lobby.members("anna", "anna", "bob")
    await start_night(lobby, laptop, phone)
    await laptop.club.pause_night()
    await clock.skip(40)
    assert (len((await standings(lobby)).rows), (await night_view(phone)).table) == (1, None)
    await bob.club.join_night()
    await seated(phone)
    view = await night_view(laptop)
    assert (view.elsewhere, view.table) == (True, None)


async def test_whoever_takes_their_seat_again_plays_on_though_the_old_connection_lingers(lobby):
    old, bob = await lobby.members("anna", "bob")
    await start_night(lobby, old, bob)
    await seated(old)
    new = await lobby.member("anna")
    await new.club.join_night(only_if_playing=True)
    assert (await night_view(new)).elsewhere
    await new.rejoin()
    await new.club.join_night(only_if_playing=True)
    assert [(await night_view(each)).elsewhere for each in (old, new)] == [True, False]


async def test_nobody_is_seated_in_a_pause_or_while_the_host_drains(lobby, clock):
    anna, bob = await lobby.members("anna", "bob")
    await start_night(lobby, anna)
    await anna.club.pause_night()
    await bob.club.join_night()
    await clock.skip(40)
    await lobby.transport.request(SetDraining(True))
    await anna.club.join_night()
    await clock.skip(40)
    assert not (await standings(lobby)).games
    await lobby.transport.request(SetDraining(False))
    await clock.skip(1)
    await seated(anna)


@pytest.mark.parametrize(("order", "name"), [(Ban, "bob"), (ForgetMember, "(deleted)")])
async def test_the_game_of_a_banned_or_deleted_member_goes_to_the_other(
    start_lobby, clock, order, name
):
    async with start_lobby(night_turn_seconds=100) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        await start_night(lobby, anna, bob)
        await seated(anna), await seated(bob)
        await lobby.transport.request(order("bob"))
        await bob.disconnect()
        await clock.skip(31)
        view = await seen(anna.club.night_views(), lambda view: view.last_game)
        assert [(row.name, row.points) for row in view.standings.rows] == [("anna", 2), (name, 0)]


async def test_a_guest_keeps_their_points_by_their_return_code(lobby):
    anna, guest = await lobby.member("anna"), await lobby.guest("bob")
    await start_night(lobby, anna, guest)
    room = await seated(anna)
    await asking(room)
    await room.send(Resign(*room.view.role.seats))
    await until(room, lambda view: view.update.view.position.finished)
    code = await guest.disconnect()
    back = await lobby.guest("bob")
    with refused("guest_is_back"):
        await back.join(code)
    assert (await seen(back.club.night_views(), lambda view: view.last_game)).own[1:3] == (
        "~bob",
        2,
    )


async def test_orders_that_make_no_sense_are_refused_with_a_sentence(lobby):
    anna = await lobby.member("anna")
    for key, asking_for in (("none", anna.club.join_night), ("none", anna.club.standings)):
        with refused(f"night.{key}"):
            await asking_for()
    with refused("none_to_stop"):
        await lobby.transport.request(StopNight())
    await start_night(lobby, delay=600)
    with refused("night.already"):
        await lobby.transport.request(StartNight(60))
    await lobby.transport.request(StopNight())
    assert (await first(anna.club.views())).night is None


async def test_nobody_is_seated_while_in_a_timed_game_on_another_connection(start_lobby, clock):
    async with start_lobby(turn_seconds=1000) as lobby:
        anna, bob, cleo = await lobby.members("anna", "bob", "cleo")
        rooms = await lobby.table(await lobby.member("anna"), cleo, config=short_config(length=12))
        await start_night(lobby, anna, bob)
        await clock.skip(60)
        assert [(await night_view(each)).table for each in (anna, bob)] == [None, None]
        await play_together(rooms)
        await clock.skip(2)
        assert (await seated(anna)).view.options.night


async def test_a_nights_duel_that_is_given_up_at_once_still_counts(lobby):
    anna, bob = await lobby.members("anna", "bob")
    await start_night(lobby, anna, bob)
    room = await seated(bob)
    assert await room.send(Resign(*room.view.role.seats)) is None
    view = await seen(anna.club.night_views(), lambda view: view.last_game)
    assert [(row.name, row.points) for row in view.standings.rows] == [("anna", 2), ("bob", 0)]
