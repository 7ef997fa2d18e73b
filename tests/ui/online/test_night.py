"""A club night on the screen."""

import pytest

from ddd_tui.bus.commands import Resign
from ddd_tui.bus.night_view import NightActivity
from ddd_tui.pages.page import Open
from tests.support.lobby import lobby_in
from tests.support.night import night_view, seated, start_night
from tests.support.online import on_the_wall, online


@pytest.fixture
async def lobby(tmp_path, monkeypatch):
    monkeypatch.setattr("ddd_tui.pages.club.night.READING_SECONDS", 0)
    async with lobby_in(tmp_path) as lobby:
        yield lobby


async def test_a_game_left_on_purpose_is_offered_and_leaving_the_screen_pauses(lobby):
    anna, bence = await lobby.members("anna", "bence")
    await start_night(lobby, anna, bence)
    rivals = await seated(bence)
    async with online(lobby, anna) as you:  # led back into her game
        await you.until(lambda: you.on_board)
        await you.until(lambda: you.scene and not you.app.screen.view.offer("skip"))
        await you.press("escape", "enter")
        assert you.on_board
        await you.press("escape", "down", "enter")
        await you.until("Your game is still on.")
        await you.press("enter")
        await you.until(lambda: you.on_board)
        await rivals.send(Resign(*rivals.view.role.seats))
        await you.until("To the standings")
        await you.press("enter", "enter")
        await you.until("You won your last game: 2 points.")
        assert (await night_view(anna)).own.activity is NightActivity.WAITING
        await you.press("escape")
        assert (await night_view(anna)).own.activity is NightActivity.PAUSED


async def test_a_player_pauses_after_the_game_that_they_are_in(lobby):
    anna, bence = await lobby.members("anna", "bence")
    await start_night(lobby, anna, bence)
    rivals = await seated(bence)
    async with online(lobby, anna, opening=Open("/night")) as you:
        await you.until("s pause next")
        await you.press("s")
        await you.until("You will pause after this game.")
        await rivals.send(Resign(*rivals.view.role.seats))
        await you.until("You have paused.")


async def test_the_projector_turns_its_pages_until_everybody_has_been_shown():
    async with on_the_wall() as you:
        sheet, seen = you.app.screen.query_one("ProjectorSheet"), ""
        for seconds in range(0, 40, 10):
            sheet.show(sheet.state._replace(seconds_shown=seconds))
            seen += you.text
        assert [row.name for row in sheet.state.standings.rows[3:] if row.name not in seen] == []
