"""The board in a real Chromium, by touch, by keys and by a screen reader."""

import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from ddd_tui.config.settings import Speed
from ddd_tui.engine import legal_moves
from tests.support import moments
from tests.support.browser import DESKTOP, TABLET, phone
from tests.support.lobby import eventually
from tests.support.server import needs
from tests.support.web import web_server
from tests.support.web_tour import Tour

pytestmark = [needs("chromium"), pytest.mark.asyncio(loop_scope="module")]


@pytest.fixture
def seated(home, open_tab, sessions):
    @asynccontextmanager
    async def at(record, device):
        async with web_server(home) as site:
            tab = await open_tab(site.url, device)
            tour = Tour(site, tab, sessions[0])
            await tour.you.user.change_settings(speed=Speed.OFF)
            await tour.sit(record)
            await tab.asked()
            yield tab, tour.you

    return at


def two_lanes(position):
    """Early enough that the player will be asked again."""
    is_asked = position.mover == 0 and position.round == 3 and position.roll
    return is_asked and len({str(move)[-1] for move in legal_moves(position)}) > 1


@pytest.mark.parametrize("device", [phone(), phone(568, 320), TABLET], ids=["up", "side", "tablet"])
async def test_one_tap_on_a_lane_previews_with_no_message_and_another_plays(seated, device):
    async with seated(moments.game_until(two_lanes), device) as (tab, you):
        lanes = sorted({choice.move.lane for choice in you.game.choices})
        for lane in lanes:
            await tab.press("button", f"Lane {lane}")
            await expect(tab.find("button", f"Lane {lane}", pressed=True).first).to_be_visible()
            await expect(tab.find("button", f"Play on lane {lane}")).to_be_visible()
        assert tab.sent == []
        await tab.press("button", f"Lane {lane}")
        ((action, move),) = await eventually(lambda: tab.sent)
        assert (action, move.endswith(f"@{lane}")) == ("move", True)


async def test_dice_are_picked_by_taps_and_rolled_by_the_button(seated):
    async with seated(moments.game_until(moments.picking, players=3), phone()) as (tab, you):
        pick = next(each.move for each in you.game.choices if len(set(each.move.colours)) == 2)
        await expect(tab.find("button", "Roll")).to_be_disabled()
        for colour in pick.colours:
            await tab.page.tap(f"[data-colour={colour}]")
        assert tab.sent == []
        await tab.press("button", "Roll")
        assert await eventually(lambda: tab.sent) == [("move", str(pick))]


async def test_a_double_tap_sends_one_action_and_lands_on_no_other_page(home, open_tab):
    async with web_server(home) as site:
        tab = await open_tab(site.url, phone())
        box = await tab.find("link", "Lobby").bounding_box()
        await tab.page.clock.install()
        await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 1"))
        await tab.page.touchscreen.tap(box["x"] + 90, box["y"] + 20)
        await tab.at("/lobby")
        await tab.page.touchscreen.tap(box["x"] + 90, box["y"] + 20)
        await tab.page.clock.resume()
        await tab.press("link", "Back")
        assert [action for action, _ in tab.sent] == ["lobby", "back"]


async def test_the_terminals_keys_play_and_the_focus_is_never_lost(seated):
    async with seated(moments.game_until(two_lanes), DESKTOP) as (tab, you):
        keys, lane = tab.page.keyboard, you.game.choices[-1].move.lane
        await keys.press("?")
        await tab.at("/rules")
        await keys.press("Escape")
        await tab.asked("place")
        await keys.press(str(lane))
        await keys.press("Enter")
        await eventually(lambda: tab.sent[2:])
        assert tab.sent[2][1].endswith(f"@{lane}")
        await tab.asked("pick")
        pick = you.game.choices[0].move
        await keys.type("".join(pick.colours).lower() + "\n")
        assert await eventually(lambda: tab.sent[3:]) == [("move", str(pick))]
        while await you.asked():
            await tab.asked()
            assert await tab.page.evaluate("document.activeElement.closest('#app') !== null")
            sent, question = len(tab.sent), you.navigator.question
            while len(tab.sent) == sent:
                await keys.press("Enter")
            await eventually(lambda question=question: you.navigator.question != question)
        await expect(tab.find("button", "Rematch")).to_be_focused()


async def test_a_screen_reader_is_told_the_board_and_each_turn(seated):
    async with seated(moments.game_until(two_lanes), phone()) as (tab, you):
        board = await tab.find("group", "The board").aria_snapshot()
        for number, lane in enumerate(you.game.position.lanes, 1):
            colour = you.user.say("seat.colour_name", colour=lane.front.colour)
            assert f"Lane {number} shows {colour} {lane.front.number}".lower() in board.lower()
        assert "You rolled" in await tab.heard()
        await tab.answer()
        await tab.asked("pick")
        assert re.search("Heuristic.*take any two dice", await tab.heard())


async def test_dice_move_unless_the_reader_wants_less_motion(home, open_tab):
    longest = """Math.max(...[...document.querySelectorAll('.die')].map(
        (die) => parseFloat(getComputedStyle(die).animationDuration)))"""
    async with web_server(home) as site:
        tab = await open_tab(site.url, phone())
        await tab.press("button", "Quick game")
        await tab.asked()
        assert await tab.page.evaluate(longest) > 0
        await tab.page.emulate_media(reduced_motion="reduce")
        assert await tab.page.evaluate(longest) == 0


async def test_a_newcomer_is_one_tap_from_the_tutorial(home, open_tab):
    async with web_server(home) as site:
        tab = await open_tab(site.url, phone(320, 568), reduced_motion="reduce")
        await tab.press("link", "Learn to play")
        await tab.at("/tutorial")
        await tab.asked()
        assert not re.search("Enter|key|Press", await tab.text())
        assert site.host.lobby.sql("SELECT id FROM members") == []
