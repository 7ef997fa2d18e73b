"""A club night, as its page and its games show it."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from ddd_tui.bus.admin_requests import ForgetMember, SetDraining, StopNight
from ddd_tui.bus.commands import Resign
from ddd_tui.bus.night_view import NightActivity
from ddd_tui.pages.blocks.game import Ask
from ddd_tui.pages.page import Open
from ddd_tui.plain.dialogue import Dialogue
from tests.support.lobby import lobby_in, play
from tests.support.night import night_view, seated, start_night
from tests.support.pages import Script, on_server
from tests.support.tables import running

NIGHT = Open("/night")


@pytest.fixture
async def lobby(tmp_path, monkeypatch):
    monkeypatch.setattr("ddd_tui.pages.club.night.READING_SECONDS", 0)
    async with lobby_in(tmp_path) as lobby:
        yield lobby


@asynccontextmanager
async def in_a_game(lobby):
    """Anna at the board, and Bence's room."""
    anna, bence = await lobby.members("anna", "bence")
    await start_night(lobby, anna, bence)
    rivals = await seated(bence)
    async with on_server(lobby, anna, NIGHT) as you:
        await you.until(lambda: you.board)
        yield you, rivals


async def activity(you):
    return (await night_view(you.user.lobby)).own.activity


async def test_a_game_comes_by_itself_and_ends_at_first_place(lobby):
    async with in_a_game(lobby) as (you, rivals):
        await lobby.transport.request(StopNight())
        async with running(play(rivals)):
            while not isinstance(await you.asked(), Ask):
                await you.move()
            assert len(you.game.position.places) == 1
            await you.do("go_on")
        await you.until("wins the night with 2 points.")
        assert you.stack == ["/", "/night"]


async def test_a_clock_that_runs_out_pauses_until_the_player_asks(lobby, monkeypatch, clock):
    monkeypatch.setattr("ddd_tui.pages.board.playing.RESULT_SECONDS", 0.01)
    async with in_a_game(lobby) as (you, rivals), running(play(rivals)):
        await you.asked()
        await clock.skip(60)
        await you.until("Your time ran out, so you were paused.")
        assert await activity(you) is NightActivity.PAUSED
        await you.do("play")
        await you.until("Looking for your next opponent.")
        await (await lobby.member("anna")).club.join_night()
        await you.until("You are playing on another device")


async def test_a_deleted_members_rival_wins_at_once(lobby):
    async with in_a_game(lobby) as (you, _):
        await lobby.transport.request(ForgetMember("bence"))
        await you.until("(deleted) forfeited. You win!")


@pytest.mark.parametrize("answer", ["no", "yes"])
async def test_the_standings_are_shown_though_the_next_table_is_ready(lobby, monkeypatch, answer):
    monkeypatch.setattr("ddd_tui.lobby.night.pairing.REST_SECONDS", 0)
    async with in_a_game(lobby) as (you, rivals):
        monkeypatch.setattr("ddd_tui.pages.club.night.READING_SECONDS", 60)
        await you.do("rules")
        await rivals.send(Resign(*rivals.view.role.seats))
        await you.until("Your next game is starting.")
        assert "You won your last game: 2 points." in you.text
        assert you.view.offer("pause").label
        await you.back()
        assert "If you leave, you forfeit this game." in you.text
        await you.do(answer)
        assert you.address == {"no": "/night", "yes": "/"}[answer]


async def test_a_player_pauses_after_the_game_that_they_are_in(lobby):
    async with in_a_game(lobby) as (you, rivals):
        await you.do("pause_after")
        assert you.notice == "You will pause after this game."
        await rivals.send(Resign(*rivals.view.role.seats))
        await you.until("You have paused.")


async def test_nobody_is_promised_an_opponent_while_the_host_allows_no_game(lobby):
    await start_night(lobby, anna := await lobby.member("anna"))
    async with on_server(lobby, anna, NIGHT) as you:
        await lobby.transport.request(SetDraining(True))
        await you.until("The host has stopped new games for now.")


async def test_opening_the_page_joins_nobody_and_leaving_it_pauses(lobby):
    await start_night(lobby)
    async with on_server(lobby, await lobby.member("anna"), NIGHT) as you:
        assert you.view.offer("play").label == "join"
        await you.do("play")
        assert await activity(you) is NightActivity.WAITING
        await you.back()
        assert await activity(you) is NightActivity.PAUSED


async def test_a_page_that_is_back_before_its_old_connection_has_gone_keeps_its_place(lobby):
    old = await lobby.browser("b")
    await old.rename("Bea")
    await start_night(lobby, old)
    async with on_server(lobby, await lobby.browser("b"), NIGHT) as you:
        assert "Looking for your next opponent." in you.text
        assert (await night_view(old)).elsewhere


async def test_the_line_mode_warns_once_before_a_game_is_left(lobby):
    class Typist(Script):
        interactive = True

        async def read(self):
            return await typed.get()

    typed, lines = asyncio.Queue(), Typist(())
    async with in_a_game(lobby) as (you, _), running(Dialogue(you.navigator, lines).run()):
        typed.put_nowait("menu")
        await you.until(lambda: "If you leave, you forfeit this game." in lines.heard)
        assert you.board
        typed.put_nowait("menu")
        await you.until(lambda: you.stack == ["/"])
