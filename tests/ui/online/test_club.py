"""The banner, and the club's daily life on the screens."""

import asyncio
from dataclasses import replace

import pytest

from ddd_tui.bus.admin_requests import Announce, StopNight
from ddd_tui.bus.lobby_view import Challenger
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.ui.model.cursors import Placing
from tests.support.lobby import lobby_in, short_config, until
from tests.support.night import start_night
from tests.support.online import online, shared_table


@pytest.fixture
async def lobby(tmp_path):
    async with lobby_in(tmp_path) as lobby:
        yield lobby


async def test_a_banner_changes_only_the_top_row_and_follows_to_the_next_screen(lobby, monkeypatch):
    anna = await lobby.member("anna")
    async with online(lobby, anna) as you:
        before = you.lines
        await lobby.transport.request(Announce("[b]Pizza is here"))
        await you.until("The host says: [b]Pizza is here")
        assert you.lines[1:] == before[1:]
        await you.play("g")
        assert "Pizza" in you.lines[0]
        monkeypatch.setattr("ddd_tui.ui.banners.PAGE_SECONDS", 0.01)
        await lobby.transport.request(Announce("Again"))
        await you.until(lambda: "DICE DOMINO DERBY" in you.lines[0])
        anna._changes.publish(replace(anna.me, reconnecting=True))
        await you.until("Reconnecting")


async def test_a_challenge_is_declined_by_a_key_and_accepted_by_taps_but_never_by_enter(lobby):
    anna, bence, chloe = await lobby.members("anna", "bence", "chloe")
    async with online(lobby, anna, (43, 36)) as you:
        await you.play("g")
        declined = await bence.club.challenge("anna")
        await you.until("bence challenges you")
        await you.play("enter")
        assert anna.me.challenger == Challenger("bence", rated=True)
        await you.press("-")
        await until(declined, lambda view: declined.closed)
        await chloe.club.challenge("anna")
        await you.until("chloe challenges you")
        await you.tap("chloe challenges you")
        await you.tap("Accept")
        await you.until(lambda: you.user.room.view.shares_a_game)
        assert len(you.app.navigator.pages) == 2


async def test_the_menu_shows_the_club_and_leads_to_who_waits_and_to_the_night(lobby):
    lobby.path.with_name("motd").write_text("Dice Club\nBring snacks.")
    await start_night(lobby)
    anna, bence = await lobby.members("anna", "bence")
    await bence.open_table(short_config(players=3), RoomOptions())
    async with online(lobby, anna) as you:
        for words in ("Dice Club", "Bring snacks.", "bence waits for a game."):
            await you.until(words)
        await you.until("Club night on now")
        assert len(you.menu.listing.items) == 8
        await you.press("j")
        assert you.at == "table"
        await you.press("escape", "k")
        await you.until("Looking for your next opponent.")
        await lobby.transport.request(StopNight())
        await you.until("The club night is over.")
        await you.press("escape", "l", "n", "enter")
        assert you.at == "nights"


async def test_the_lobby_counts_those_whom_it_does_not_list(lobby, monkeypatch):
    monkeypatch.setattr("ddd_tui.lobby.lobby.MOST_PEOPLE_LISTED", 2)
    *_, anna = await lobby.members("bence", "chloe", "dora", "emil", "anna")
    async with online(lobby, anna, (120, 36)) as you:
        await you.press("l")
        await you.until("and 3 more")


async def test_while_reconnecting_no_clock_runs_and_a_move_is_said_to_be_kept():
    async with shared_table((80, 24)) as you:
        client, room = you.user.lobby, you.user.room
        assert room.seconds_left
        you.app.navigator.page.game.submit = lambda command: asyncio.Future()
        await you.until(lambda: isinstance(you.scene.cursor, Placing))
        you.type_ahead("enter")
        await you.until(lambda: you.app.navigator.page.game.moment.answered)
        client.me = replace(client.me, reconnecting=True)
        client._changes.publish(client.me)
        await you.until("Your move is kept")
        assert room.seconds_left is None
