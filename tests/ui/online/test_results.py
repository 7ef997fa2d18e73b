"""The end of a game on a server, as its screens show it."""

import sqlite3
from contextlib import closing

import pytest

from ddd_tui.bus.commands import Resign
from ddd_tui.bus.room_view import FinishedView, WaitingView
from tests.support.lobby import ThroughCodec, asking, first, lobby_in, short_config, stage
from tests.support.online import online


@pytest.fixture
async def lobby(tmp_path):
    async with lobby_in(tmp_path, ThroughCodec) as opened:
        yield opened


async def duel(lobby, **config):
    """Anna's client, and Bob's room."""
    anna, bob = await lobby.members("anna", "bob")
    _, room = await lobby.table(anna, bob, config=short_config(length=12, **config), rated=True)
    await asking(room)
    return anna, room


async def test_the_podium_says_who_forfeited_and_warns_until_the_game_is_stored(lobby):
    anna, bob = await duel(lobby)
    async with online(lobby, anna) as you:
        with closing(sqlite3.connect(lobby.path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            await bob.send(Resign(1))
            await you.until("not saved yet")
            assert "bob forfeited. You win!" in you.text
        await you.until("Rating 1")
        assert "not saved yet" not in you.text


async def test_a_player_resigns_whoever_is_to_move(lobby):
    anna, bob = await duel(lobby)
    async with online(lobby, anna) as you:
        await you.until("x resign")
        await you.press("x", "down", "enter")
        await you.until("You forfeited. bob wins!")
        assert (await stage(bob, FinishedView)).update.view.winner == 1


async def test_the_podium_gives_way_when_a_match_goes_on(tmp_path):
    async with lobby_in(tmp_path, ThroughCodec, turn_seconds=1) as lobby:
        anna, bob = await duel(lobby, target=2)
        async with online(lobby, anna) as you:
            await bob.send(Resign(1))
            await stage(bob, FinishedView)
            await you.until(lambda: you.screen == "RoomPodiumScreen")
            await bob.rematch()
            await bob.ready()
            await you.until(lambda: you.screen == "GameScreen" and not you.scene.view.forfeits)
            assert you.scene.view.match.wins == (1, 0)


async def test_a_match_keeps_the_seat_of_a_player_who_is_away(lobby):
    anna, bob = await duel(lobby, target=2)
    await bob.send(Resign(1))
    await stage(bob, FinishedView)
    await anna.disconnect()
    await bob.rematch()
    seats = (await stage(bob, WaitingView)).seats
    lobby_view = await first((await lobby.member("cleo")).lobby_views())
    assert [(table.names, table.playing) for table in lobby_view.tables] == [
        (("anna", "bob"), True)
    ]
    assert [(seat.name, seat.away) for seat in seats] == [("anna", True), ("bob", False)]
