"""The end of a game on a server, as its screens show it."""

import pytest

from ddd_tui.bus.commands import Resign
from ddd_tui.bus.room_view import FinishedView
from tests.support.lobby import (
    ThroughCodec,
    lobby_in,
    locked_by_another_program,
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


async def test_a_player_resigns_whoever_is_to_move(lobby):
    anna, bob = await duel(lobby)
    async with online(lobby, anna) as you:
        await you.until("x resign")
        await you.press("x", "down", "enter")
        await you.until("You forfeited. bob wins!")
        assert (await stage(bob, FinishedView)).update.view.winner == 1
