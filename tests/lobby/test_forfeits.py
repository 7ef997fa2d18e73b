"""Resigning, and being away when a game is decided."""

import re

import pytest

from ddd_tui.bus.commands import Resign
from ddd_tui.engine import read_record
from ddd_tui.engine.forfeits import forfeits
from ddd_tui.lobby.ratings import rated
from ddd_tui.storage.server.members import Rating
from tests.support.games import SHORT_GAME
from tests.support.lobby import asking, play, play_together, short_config, until


async def test_resigning_ends_a_duel_at_once_and_counts_everywhere(lobby):
    people = await lobby.members("anna", "bob")
    rooms = await lobby.table(*people, config=short_config(length=12, target=2), rated=True)
    await asking(rooms[0])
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
        await play(room, lambda view: view.absent)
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
        await lobby.inside.database.flushed()
        assert (await lobby.member("bob")).welcome.warnings == ()


@pytest.mark.parametrize("other", [Rating(), Rating(60.0, 1.0, 500, 499)])
@pytest.mark.parametrize("forfeited", [{0}, {0, 1}])
def test_a_forfeit_never_gains(other, forfeited):
    before = {0: Rating(), 1: other}
    after = rated(before, read_record(SHORT_GAME).position, frozenset(forfeited))
    for seat in forfeited:
        assert after[seat].points <= before[seat].points
        assert (after[seat].games, after[seat].wins) == (before[seat].games + 1, before[seat].wins)
