"""Input that arrives all at once is obeyed as if it had been typed slowly."""

import asyncio

import pytest
from textual import events

from tests.support import tour
from tests.support.lobby import ThroughCodec, lobby_in
from tests.support.online import online
from tests.support.screens import opened


class Slow(ThroughCodec):
    """A transport on which every request takes a while."""

    async def request(self, request):
        await asyncio.sleep(0.03)
        return await self._lobby.request(request)

    async def subscribe(self, topic):
        await asyncio.sleep(0.03)
        return await self._lobby.subscribe(topic)


@pytest.fixture(params=["home", "online"])
async def start(request, tmp_path):
    """Opens an app, at home or on a slow server."""
    if request.param == "home":
        yield opened
        return
    async with lobby_in(tmp_path, Slow) as lobby:
        anna = await lobby.member("anna")
        yield lambda: online(lobby, anna)


def click_on(you, text):
    for kind in (events.MouseDown, events.MouseUp):
        you.app.post_message(kind(None, *you.find(text), 0, 0, 1, False, False, False))


@pytest.mark.parametrize(
    ("keys", "screen", "shown"),
    [
        ("p v", "past", "No games yet"),
        ("r enter enter", "rules", "Placing"),
        ("r escape s", "settings", "Theme"),
        ("n down right up enter", "table", "Clover"),
        ("n down down down enter A l escape", "new", "▶ Al"),
        ("g escape g question_mark", "rules", "RULING"),
        ("g escape enter d", "table", "Abacus"),
        ("s down down right right escape r", "rules", "Játékszabály"),
    ],
)
async def test_each_key_goes_to_the_screen_that_the_one_before_led_to(start, keys, screen, shown):
    async with start() as you:
        you.type_ahead(*keys.split())
        await you.obeyed()
        assert you.at == screen
        await you.until(shown)


async def test_a_key_waits_for_the_list_that_is_being_loaded():
    tour.store_some_games()
    async with opened() as you:
        you.type_ahead("p", "v")
        await you.obeyed()
        assert you.at == "review"


async def test_keys_wait_for_the_lobbys_answers(tmp_path):
    async with lobby_in(tmp_path, Slow) as lobby, online(lobby, await lobby.member("anna")) as you:
        you.type_ahead("l", "o", "enter", "d", "down", *"luck", "enter")
        await you.obeyed()
        assert you.at == "table"
        await you.until("gave a word")
        you.type_ahead("enter")
        await you.until("FINISH")


async def test_clicks_and_pastes_keep_their_place_among_keys(start):
    async with start() as you:
        if "New game" not in you.text:  # on a server
            await you.click("More")
        click_on(you, "New game")
        you.type_ahead("down", "down", "down", "enter", "A")
        you.app.post_message(events.Paste("nn"))
        you.type_ahead("a", "escape")
        await you.obeyed()
        assert "▶ Anna" in you.text
        click_on(you, "esc")
        you.type_ahead("r")
        await you.obeyed()
        assert you.at == "rules"


async def test_ctrl_c_does_not_wait_for_a_request_that_hangs(monkeypatch):
    async with opened() as you:
        monkeypatch.setattr(you.user.library, "games", lambda *_: asyncio.Event().wait())
        you.type_ahead("p", "escape")
        await asyncio.sleep(0.05)
        you.type_ahead("ctrl+c")
        await you.until(lambda: not you.app.is_running)


async def test_a_key_that_is_still_on_its_way_when_the_app_closes_is_no_crash():
    async with opened() as you:
        pass
    await you.app.on_event(events.Key("x", "x"))
    assert (you.app.screen_stack, you.app.crash) == ([], None)
