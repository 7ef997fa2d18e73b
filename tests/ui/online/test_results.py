"""The end of a game on a server, as its screens show it."""

import pytest

from ddd_tui.bus.commands import Resign
from ddd_tui.bus.room_view import FinishedView, WaitingView
from tests.support.lobby import (
    ThroughCodec,
    first,
    lobby_in,
    locked_by_another_program,
    play,
    play_into_the_race,
    short_config,
    stage,
)
from tests.support.online import online


@pytest.fixture
async def lobby(tmp_path):
    async with lobby_in(tmp_path, ThroughCodec) as opened:
        yield opened


async def duel(lobby, **config):
    """Anna's client, and Bob's room."""
    anna, bob = await lobby.members("anna", "bob")
    rooms = await lobby.table(anna, bob, config=short_config(length=12, **config), rated=True)
    await play_into_the_race(rooms)
    return anna, rooms[1]


async def test_the_board_waits_for_the_database_and_the_podium_says_who_forfeited(lobby):
    anna, bob = await duel(lobby)
    async with online(lobby, anna) as you:
        with locked_by_another_program(lobby):
            await bob.send(Resign(1))
            await you.until("The game waits, with its clocks stopped")
            assert "forfeited" not in you.text
        await you.until("Unrated: a newcomer forfeited")
        assert "bob forfeited. You win!" in you.text


async def test_resigning_before_round_3_says_that_it_calls_the_game_off(lobby):
    anna, bob = await lobby.members("anna", "bob")
    await lobby.table(anna, bob, config=short_config(length=12))
    async with online(lobby, anna) as you:
        await you.until("x resign")
        await you.press("x")
        assert "call the game off" in you.text
        await you.press("down", "enter")
        await you.until("It is called off, and counts for nobody.")


async def test_whoever_comes_back_to_a_game_with_a_winner_can_skip_to_the_podium(lobby):
    anna = await lobby.member("anna")
    room = await anna.open(short_config(length=12))
    await play(room, lambda view: view.races_for_places and view.asks({0}))
    back = await lobby.member("anna")
    async with online(lobby, back, opening=await back.join(room.view.code)) as you:
        await you.until("Skip to the podium")
        await you.press("enter")
        await you.until(lambda: you.screen == "RoomPodiumScreen")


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
