"""Who hears a line of chat, and how many lines one person may say."""

import pytest

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.lobby.chat_limits import BURST
from tests.support.lobby import play_together, short_config, until


@pytest.mark.parametrize(
    "comings", [("member", "bob", "bob"), ("guest", "bob", "cleo"), ("member", "bob", "cleo")]
)
async def test_connecting_again_buys_no_more_lines(start_lobby, comings):
    kind, *names = comings
    async with start_lobby(chat_rate=1) as lobby:
        anna = await (await lobby.member("anna")).open_table(short_config(), RoomOptions())
        refusals = []
        for name in names:
            client = await getattr(lobby, kind)(name)
            room = await client.join(anna.view.code)
            refusals += [await room.say("spam") for _ in range(BURST)]
            await client.disconnect()
        assert refusals.count(None) == BURST


async def test_people_who_share_an_address_do_not_share_the_limit(start_lobby):
    async with start_lobby(chat_rate=1) as lobby:
        rooms = await lobby.table(await lobby.guest("anna"), await lobby.guest("bob"))
        assert {await room.say("hello") for room in rooms for _ in range(BURST)} == {None}


@pytest.mark.parametrize("rated", [True, False])
async def test_players_of_a_rated_game_never_hear_what_watchers_say_during_it(lobby, rated):
    anna, bob = await lobby.table(*await lobby.members("anna", "bob"), rated=rated)
    watcher = await (await lobby.guest("cleo")).join(anna.view.code)
    await watcher.say("lane 3")
    await bob.say("hello")
    await play_together([anna, bob])
    await watcher.say("well played")
    everything = ["lane 3", "hello", "well played"]
    for room, heard in ((watcher, everything), (anna, everything[rated:])):
        view = await until(room, lambda view: view.chat and view.chat[-1].number == 3)
        assert [line.text for line in view.chat] == heard


async def test_a_line_that_is_too_long_is_refused_and_not_cut(lobby):
    anna, bob = await lobby.members("anna", "bob")
    room, _ = await lobby.table(anna, bob)
    assert (await room.say("x" * 61)).facts == {"length": 61, "most": 60}
    with pytest.raises(ProblemError, match="too_long"):
        await anna.club.say("x" * 61)
