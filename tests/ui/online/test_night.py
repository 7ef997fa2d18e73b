"""A club night on the screen."""

import asyncio

import pytest

from ddd_tui.bus.admin_requests import ForgetMember, SetDraining, StopNight
from ddd_tui.bus.commands import Resign
from ddd_tui.bus.night_view import NightActivity
from ddd_tui.ui.services import NightOpening
from tests.support.clock import MovableClock
from tests.support.lobby import lobby_in, play
from tests.support.night import night_view, seated, start_night
from tests.support.online import on_the_wall, online
from tests.support.tables import answer


@pytest.fixture
async def lobby(tmp_path, monkeypatch):
    monkeypatch.setattr("ddd_tui.ui.screens.online.night.READING_SECONDS", 0)
    async with lobby_in(tmp_path) as lobby:
        yield lobby


async def test_a_game_comes_by_itself_ends_at_first_place_and_leads_to_the_podium(lobby):
    anna, bence = await lobby.members("anna", "bence")
    await start_night(lobby, anna, bence)
    rivals = await seated(bence)
    async with online(lobby, anna, opening=NightOpening.NIGHT) as you:
        await you.until(lambda: you.policy == "NightPolicy")
        await lobby.transport.request(StopNight())
        room = you.app.screen.policy._room

        async def play_for_anna():
            while not (update := room.view.update).view.decided:
                if update.view.asks(room.view.role.seats):
                    await room.send(answer(update))
                await asyncio.sleep(0)

        await asyncio.gather(play(rivals), play_for_anna())
        await you.until("To the standings")
        assert len(you.scene.view.position.places) == 1
        await you.press("enter", "enter")
        await you.until("wins the night with 2 points.")
        assert you.screen == "NightScreen"


async def test_a_game_left_on_purpose_is_offered_and_leaving_the_screen_pauses(lobby):
    anna, bence = await lobby.members("anna", "bence")
    await start_night(lobby, anna, bence)
    rivals = await seated(bence)
    async with online(lobby, anna) as you:  # led back into her game
        await you.until(lambda: you.policy == "NightPolicy")
        await you.until(lambda: you.scene and not you.app.screen.game.playback.playing)
        await you.press("escape", "enter")
        assert you.policy == "NightPolicy"
        await you.press("escape", "down", "enter")
        await you.until("Your game is still on.")
        await you.press("enter")
        await you.until(lambda: you.policy == "NightPolicy")
        await rivals.send(Resign(*rivals.view.role.seats))
        await you.until("To the standings")
        await you.press("enter", "enter")
        await you.until("You won your last game: 2 points.")
        assert (await night_view(anna)).own.activity is NightActivity.WAITING
        await you.press("escape")
        assert (await night_view(anna)).own.activity is NightActivity.PAUSED


async def test_a_clock_that_runs_out_pauses_until_the_player_asks(lobby, monkeypatch):
    clock = MovableClock(monkeypatch)
    monkeypatch.setattr("ddd_tui.ui.screens.online.night_policy.RESULT_SECONDS", 0.01)
    anna, bence = await lobby.members("anna", "bence")
    await start_night(lobby, anna, bence)
    rivals = asyncio.create_task(play(await seated(bence)))
    async with online(lobby, anna, opening=NightOpening.NIGHT) as you:
        await you.until(lambda: you.policy and you.scene and you.scene.cursor)
        await clock.skip(60)
        await you.until("Your time ran out, so you were paused.")
        await you.press("enter")
        assert (await night_view(anna)).own.activity is NightActivity.PAUSED
        await you.press("p")
        await you.until("Looking for your next opponent.")
        await (await lobby.member("anna")).club.join_night()
        await you.until("You are playing on another device")
        await rivals


async def test_a_deleted_members_rival_wins_at_once(lobby):
    anna, bence = await lobby.members("anna", "bence")
    await start_night(lobby, anna, bence)
    await seated(bence)
    async with online(lobby, anna, opening=NightOpening.NIGHT) as you:
        await you.until(lambda: you.policy == "NightPolicy")
        await lobby.transport.request(ForgetMember("bence"))
        await you.until("(deleted) forfeited. You win!")


async def test_the_standings_are_shown_though_the_next_table_is_ready(lobby, monkeypatch):
    monkeypatch.setattr("ddd_tui.lobby.night.pairing.REST_SECONDS", 0)
    monkeypatch.setattr("ddd_tui.ui.screens.online.night.READING_SECONDS", 60)
    anna, bence = await lobby.members("anna", "bence")
    await start_night(lobby, anna, bence)
    rivals = await seated(bence)
    async with online(lobby, anna, opening=NightOpening.NIGHT) as you:
        await you.until(lambda: you.policy == "NightPolicy")
        await rivals.send(Resign(*rivals.view.role.seats))
        await you.until("You won your last game: 2 points.")
        await asyncio.sleep(0.2)
        assert (you.screen, "Your next game is starting." in you.text) == ("NightScreen", True)
        assert "p pause" in you.text
        await you.press("escape")
        assert "If you leave, you forfeit this game." in you.text


async def test_a_player_pauses_after_the_game_that_they_are_in(lobby):
    anna, bence = await lobby.members("anna", "bence")
    await start_night(lobby, anna, bence)
    rivals = await seated(bence)
    async with online(lobby, anna, opening=NightOpening.NIGHT) as you:
        await you.until("p pause next")
        await you.press("p")
        await you.until("You will pause after this game.")
        await rivals.send(Resign(*rivals.view.role.seats))
        await you.until("You have paused.")


async def test_nobody_is_promised_an_opponent_while_the_host_allows_no_game(lobby):
    await start_night(lobby, anna := await lobby.member("anna"))
    async with online(lobby, anna, opening=NightOpening.NIGHT) as you:
        await lobby.transport.request(SetDraining(True))
        await you.until("The host has stopped new games for now.")


async def test_the_projector_turns_its_pages_until_everybody_has_been_shown():
    async with on_the_wall() as you:
        sheet, seen = you.app.screen.query_one("ProjectorSheet"), ""
        for seconds in range(0, 40, 10):
            sheet.show(sheet.state._replace(seconds_shown=seconds))
            seen += you.text
        assert [row.name for row in sheet.state.standings.rows[3:] if row.name not in seen] == []


async def test_a_page_that_is_back_before_its_old_connection_has_gone_keeps_its_place(lobby):
    old = await lobby.browser("b")
    await start_night(lobby, old)
    new = await lobby.browser("b")
    await new.club.join_night(only_if_playing=True)
    assert [(await night_view(page)).elsewhere for page in (old, new)] == [True, False]
