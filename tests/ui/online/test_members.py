"""A first-timer's welcome, a member's devices, and the ways to pass a code on."""

from contextlib import asynccontextmanager
from dataclasses import replace
from unittest.mock import patch

import pytest
import segno

from ddd_tui.bots.coach import WorkerCoach
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.config.settings import Speed
from ddd_tui.runtime.idling import IdleExemption
from ddd_tui.table.study import StudyTables
from ddd_tui.ui.app import DerbyApp
from ddd_tui.ui.display import Display
from ddd_tui.ui.services import Arrival, Online, Services
from ddd_tui.ui.widgets.online.invitation_sheet import InvitationSheet
from tests.support.lobby import lobby_in, play, short_config, until
from tests.support.online import WITH_WEB
from tests.support.screens import PLAIN_TERMINAL, AppUser

PHONE = (43, 36)


@pytest.fixture
async def lobby(tmp_path):
    async with lobby_in(tmp_path) as started:
        yield started


@asynccontextmanager
async def app_for(lobby, client, opening=None, size=PHONE, **settings):
    settings = replace(client.welcome.settings, speed=Speed.OFF, **settings)
    services = Services(
        client, StudyTables(), WorkerCoach(lobby.workers), Online(client, WITH_WEB, IdleExemption())
    )
    app = DerbyApp(services, settings, Display(PLAIN_TERMINAL), opening)
    with patch("ddd_tui.ui.input.held_keys.REPEAT", (0, 0)):
        async with app.run_test(size=size) as pilot:
            await (you := AppUser(pilot)).obeyed()
            yield you


@pytest.mark.parametrize("size", [(40, 24), PHONE])
async def test_a_first_timer_taps_to_sit_down_is_asked_a_name_and_has_the_seat(lobby, size):
    table = await (await lobby.member("anna")).open_table(short_config(), RoomOptions())
    async with app_for(lobby, await lobby.browser("b"), Arrival(table.view.code), size) as you:
        assert "Learn to play" in you.text
        await you.tap("Sit down")
        await you.press(*"anna")
        await you.tap("Done")
        assert "is taken" in you.text
        await you.press("b", "enter")
        await until(table, lambda view: view.stage.seats[1].name == "annab")
        assert you.screen == "WaitingRoomScreen"


async def test_the_tutorial_leads_back_to_the_invitation(lobby):
    table = await (await lobby.member("anna")).open_table(short_config(), RoomOptions())
    async with app_for(lobby, await lobby.browser("b"), Arrival(table.view.code), (80, 24)) as you:
        await you.press(*"Bea", "enter")
        await you.choose("learn")
        assert you.policy == "TutorialPolicy"
        await you.play("escape")
        await you.press("enter")
        assert "Bea" in you.text
        assert you.screen == "WaitingRoomScreen"


async def test_enter_out_of_habit_neither_merges_games_nor_deletes_a_member(lobby):
    anna, bea = await lobby.member("anna"), await lobby.browser("b")
    await bea.rename("Bea")
    await play(room := await bea.open(short_config()))
    await room.leave()
    code = await anna.new_link_code()
    async with app_for(lobby, bea, Arrival(link=code)) as you:
        assert "It has 1 game of its own, as Bea" in you.text
        await you.press("enter", "s")
        await you.choose("member")
        await you.choose("delete")
        await you.press("enter")
        assert len(lobby.sql("SELECT id FROM members")) == 2
        await you.move_to("code")
        await you.press(*code.replace("-", ""), "enter")
        await you.tap("Yes, link")
    assert (await lobby.browser("b")).me.name == "anna"


async def test_a_device_is_added_and_removed_by_tapping(lobby):
    async with app_for(lobby, await lobby.member("anna")) as you:
        for label in ("More", "Settings", "Name and devices", "Add a device"):
            await you.tap(label)
        shared = you.app.screen.query_one(InvitationSheet).state
        await you.tap("Copy")
        assert you.app.clipboard == f"{WITH_WEB.url}/link/{shared.code}"
        await (await lobby.browser("phone")).link(shared.code)
        for label in ("Back", "Firefox, Android", "Remove the device"):
            await you.tap(label)
        await you.until(lambda: "Firefox" not in you.text)
    assert (await lobby.browser("phone")).me.nameless


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (40, 24)])
async def test_the_waiting_room_has_the_link_and_its_qr_code_and_starts_from_behind_it(lobby, size):
    anna, bob = await lobby.members("anna", "bob")
    table = await anna.open_table(short_config(), RoomOptions())
    link = f"{WITH_WEB.url}/join/{table.view.code}"
    async with app_for(lobby, bob, await bob.join(table.view.code), size) as you:
        if size[0] >= 80:
            assert link in you.text
            assert WITH_WEB.joining(table.view.code) in you.text
        await you.choose("copy")
        assert you.app.clipboard == link
        await you.choose("qr")
        canvas = you.app.screen.query_one(InvitationSheet).canvas
        assert dark_modules(canvas) == [list(row) for row in segno.make_qr(link, error="L").matrix]
        await table.ready()
        await you.until(lambda: you.screen == "GameScreen")


def dark_modules(canvas):
    """Read back from the cells, without the light margin."""
    rows = []
    for row in canvas.rows:
        for half in "▀▄":
            cells = ((character, *row.ink_at(x)) for x, character in enumerate(row.characters))
            rows.append([int(ground == "on_metal" or c in (half, "█")) for c, _, ground in cells])
    rows = [row for row in rows if any(row)]
    left = rows[0].index(1)
    return [row[left : left + len(rows)] for row in rows]
