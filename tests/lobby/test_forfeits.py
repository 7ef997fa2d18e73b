"""Resigning, and being away when a game is decided."""

import re

import pytest

from ddd_tui.bus.admin_requests import Unrate
from ddd_tui.bus.commands import Resign
from ddd_tui.engine import read_record
from ddd_tui.engine.forfeits import Forfeit, forfeits, with_forfeit
from ddd_tui.storage.server.members import Rating
from ddd_tui.storage.server.ratings import rated
from ddd_tui.training.tally import tally
from tests.support.games import SHORT_GAME
from tests.support.lobby import (
    first,
    play,
    play_into_the_race,
    play_together,
    refused,
    short_config,
    until,
)


async def test_resigning_ends_a_duel_at_once_and_counts_everywhere(lobby):
    people = await lobby.members("anna", "bob")
    rooms = await lobby.table(*people, config=short_config(length=12, target=2), rated=True)
    lobby.sql("UPDATE members SET played_out = 1")
    await play_into_the_race(rooms)
    assert (await rooms[0].send(Resign(1))).key == "refused.not_here"
    assert await rooms[0].send(Resign(0)) is None
    views = [await until(room, lambda view: getattr(view.stage, "result", None)) for room in rooms]
    assert (views[0].update.view.winner, views[0].update.view.match.wins) == (1, (0, 1))
    assert views[0].stage.result.points[1] < 1000 < views[1].stage.result.points[1]
    (game,) = (await people[0].games()).games
    assert game.winner == 1
    assert re.fullmatch(r"0 after \d+, resigned", game.header.extra("forfeit"))
    assert (await lobby.member("anna")).welcome.warnings == ()


async def test_the_others_play_on_when_one_of_three_resigns(lobby):
    people = await lobby.members("anna", "bob", "cleo")
    rooms = await lobby.table(*people, config=short_config(players=3, length=8))
    assert await rooms[2].send(Resign(2)) is None
    view = (await until(rooms[0], lambda view: view.update.view.forfeits)).update.view
    assert (view.covered, view.winner) == ({2}, None)
    assert (await rooms[2].send(Resign(2))).key == "refused.not_here"
    assert await (await lobby.member("cleo")).rejoin() is None
    assert (await play_together(rooms)).view.winner != 2


async def test_resigning_against_somebody_who_is_away_still_loses(start_lobby):
    async with start_lobby(grace_seconds=0.01) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        room, _ = await lobby.table(anna, bob, config=short_config(length=24), rated=True)
        await bob.disconnect()
        await play(room, lambda view: view.absent and view.position.round > 2 and view.asks({0}))
        assert await room.send(Resign(0)) is None
        stage = (await until(room, lambda view: getattr(view.stage, "result", None))).stage
        assert (stage.update.view.forfeits, stage.update.view.winner) == ({0}, 1)
        assert stage.result.points[1] < 1000


async def test_whoever_was_away_loses_whatever_the_bot_did_and_is_told_once(start_lobby):
    async with start_lobby(grace_seconds=0.01) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        room, _ = await lobby.table(anna, bob, config=short_config(length=16), rated=True)
        await bob.disconnect()
        view = (await play(room)).view
        assert (view.forfeits, view.winner) == ({1}, 0)
        bob = await lobby.member("bob")
        assert [warning.key for warning in bob.welcome.warnings] == ["table.forfeited"]
        (game,) = (await bob.games()).games
        assert (game.winner, forfeits(game.header), bob.me.points < 1000) == (0, {1}, True)
        await lobby.flushed()
        assert (await lobby.member("bob")).welcome.warnings == ()


async def result_of(room):
    return (await until(room, lambda view: getattr(view.stage, "result", None))).stage


async def board(client):
    return {row.name: row.games for row in (await client.leaderboard()).rows}


@pytest.mark.parametrize("target", [1, 2])
async def test_a_duel_that_is_given_up_before_round_3_is_called_off(lobby, target):
    anna, bob = await lobby.members("anna", "bob")
    lobby.sql("UPDATE members SET played_out = 1")
    rooms = await lobby.table(anna, bob, config=short_config(target, length=12), rated=True)
    await play_together(rooms, lambda view: view.position.round == 2 and view.choices)
    assert await rooms[1].send(Resign(1)) is None
    over = await result_of(rooms[0])
    view = over.update.view
    assert (view.called_off, view.winner, view.match.wins) == (True, None, (0, 0))
    assert (over.result.points, over.result.no_gain, await board(anna)) == (None, False, {})
    assert (await first(anna.club.news())).results == ()
    assert (await anna.club.member_page("bob"))[-2:] == (0, 0)
    assert tally(list((await anna.games()).games)).games == {}


@pytest.mark.parametrize("how", ["resigns", "goes", "is deleted"])
async def test_new_members_who_forfeit_lift_nobody(start_lobby, how):
    async with start_lobby(grace_seconds=0.001) as lobby:
        anna, page = await lobby.member("anna"), await lobby.browser("page")
        for _ in range(1 if how == "is deleted" else 3):  # nor does forfeiting count as playing
            rooms = await lobby.table(anna, page, config=short_config(length=12), rated=True)
            await play_into_the_race(rooms)
            give_up = {
                "resigns": lambda room=rooms[1]: room.send(Resign(1)),
                "goes": rooms[1].leave,
            }
            await give_up.get(how, page.delete_my_data)()
            await play(rooms[0])
            assert (await result_of(rooms[0])).result.no_gain
        assert await board(anna) == ({} if how == "is deleted" else {page.me.name: 3})


async def test_a_win_on_the_board_counts_though_the_newcomer_who_lost_leaves(start_lobby):
    async with start_lobby(grace_seconds=0.001) as lobby:
        people = await lobby.members("anna", "bob")
        rooms = await lobby.table(*people, config=short_config(length=12), rated=True)
        won = (await play_together(rooms, lambda view: view.winner is not None)).view.winner
        await rooms[1 - won].leave()
        await play(rooms[won])
        assert (await result_of(rooms[won])).result.points[1] > 1000


async def test_a_duel_that_is_won_on_the_board_in_round_2_is_not_called_off(lobby):
    people = await lobby.members("anna", "bob")
    while True:
        rooms = await lobby.table(*people, rated=True)
        view = (
            await play_together(rooms, lambda view: view.winner is not None and view.choices)
        ).view
        if view.position.round < 3 and not await rooms[1 - view.winner].send(
            Resign(1 - view.winner)
        ):
            break
    over = await result_of(rooms[view.winner])
    assert (over.update.view.winner, bool(over.result.points)) == (view.winner, True)


async def test_a_bots_win_does_not_make_a_newcomers_forfeit_count(lobby):
    anna = await lobby.member("anna")
    while True:
        await play(room := await anna.open(short_config(players=4, length=8)))
        record = await anna.club.record(room.view.stage.result.record_id)
        first = next(position for position, _ in record.history() if position.places)
        if first.winner in (2, 3):
            break
    after = rated(
        {0: Rating(), 1: Rating()}, with_forfeit(record, 1, first.turns, Forfeit.RESIGNED)
    )
    assert (after.keys(), after[1].played_out) == ({1}, False)


async def test_the_host_takes_a_rating_back(lobby):
    anna, bob = await lobby.members("anna", "bob")
    await play_together(await lobby.table(anna, bob, rated=True))
    assert await lobby.transport.request(Unrate("ANNA")) == "anna"
    assert (await board(bob), (await lobby.member("anna")).me.points) == ({"bob": 1}, None)
    with refused("admin.no_member"):
        await lobby.transport.request(Unrate("nobody"))


def forfeited_at_once(record, *seats):
    for seat in seats:
        record = with_forfeit(record, seat, 0, Forfeit.ABSENT)
    return record


@pytest.mark.parametrize("other", [Rating(), Rating(60.0, 1.0, 500, 499, True)])
@pytest.mark.parametrize("forfeited", [{0}, {0, 1}])
def test_a_forfeit_always_costs(other, forfeited):
    before = {0: Rating(), 1: other}
    after = rated(before, forfeited_at_once(read_record(SHORT_GAME), *forfeited))
    for seat in forfeited:
        assert after[seat].points < before[seat].points
        assert after[seat][2:] == (before[seat].games + 1, *before[seat][3:])


async def test_among_three_the_others_are_rated_as_if_a_newcomer_who_forfeits_were_a_bot(lobby):
    room = await (anna := await lobby.member("anna")).open(short_config(players=3))
    await play(room)
    record = forfeited_at_once(await anna.club.record(room.view.stage.result.record_id), 2)
    after = rated(dict.fromkeys(range(3), Rating()), record)
    assert after.pop(2).points < 1000
    assert after == rated(dict.fromkeys(range(2), Rating()), record)
