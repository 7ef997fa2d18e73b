"""A member who is cut off comes back to where they were."""

from tests.support.lobby import eventually
from tests.support.night import start_night
from tests.support.server import MENU, new_key, press_enter_until, server


async def after_a_drop(host, client, key, then):
    client.connection.abort()
    await eventually(lambda: not [*host.lobby.inside.sessions])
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
