"""A member who is cut off comes back to where they were."""

from ddd_tui.bus.commands import Resign
from ddd_tui.bus.room_view import RoomOptions
from tests.support.lobby import eventually, short_config, until
from tests.support.night import start_night
from tests.support.server import MENU, new_key, press_enter_until, server


async def after_a_drop(host, client, key, then):
    client.connection.abort()
    await eventually(lambda: not host.lobby.connections)
    return await host.open("anna", key, then=then)


async def test_to_the_podium_but_not_once_it_was_left(home):
    async with server(home) as host:
        anna = await host.open("anna", key := new_key())
        await anna.press("g", "FINISH")
        await press_enter_until(lambda: "Record:" in anna.text, [anna])
        anna = await after_a_drop(host, anna, key, "ACCURACY")
        await anna.press("\x1b", MENU)
        await after_a_drop(host, anna, key, MENU)


async def test_to_the_same_step_of_the_tutorial(home):
    async with server(home) as host:
        anna = await host.open("anna", key := new_key())
        await anna.press("\r", "1 of ")
        await anna.press("\r", "2 of ")
        await after_a_drop(host, anna, key, "2 of ")


async def test_to_a_night_that_was_joined_from_the_menu(home):
    async with server(home) as host:
        await start_night(host.lobby)
        anna = await host.open("anna", key := new_key(), then="Club night")
        await anna.press("k", "Looking for")
        await after_a_drop(host, anna, key, "Looking for")


async def test_to_a_shared_game_in_lines_and_then_to_its_podium_with_the_rematch(home):
    async with server(home) as host:
        bob = await host.lobby.member("bob")
        room = await bob.open_table(short_config(length=12), RoomOptions())
        anna = await host.open("anna", key := new_key(), f"join {room.view.code}", then="SEATS")
        await room.ready()
        await anna.until("FINISH")
        anna.connection.abort()
        await until(room, lambda view: getattr(view.stage, "away", None))
        await host.open("anna", key, "menu", then="")
        await until(room, lambda view: not view.stage.away)
        anna = await host.open("anna", key, then="FINISH")
        await room.send(Resign(*room.view.role.seats))
        await anna.until("Rematch")
        assert "forfeited" not in " ".join(anna.lines[3:])
        anna.connection.abort()
        await until(room, lambda view: not view.company)
        await host.open("anna", key, then="Rematch")
