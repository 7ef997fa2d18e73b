"""A first-timer's welcome, a member's devices, and the ways to pass a code on."""

import pytest
import segno

from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.pages.page import Open
from ddd_tui.ui.widgets.online.invitation_sheet import InvitationSheet
from tests.support.lobby import lobby_in, short_config
from tests.support.online import online
from tests.support.pages import WITH_WEB

PHONE = (43, 36)


@pytest.fixture
async def lobby(tmp_path):
    async with lobby_in(tmp_path) as started:
        yield started


def app_for(lobby, client, opening=None, size=PHONE):
    return online(lobby, client, size, opening=opening, address=WITH_WEB)


async def test_a_device_is_added_and_removed_by_tapping(lobby):
    async with app_for(lobby, await lobby.member("anna")) as you:
        for label in ("More", "Settings", "Name and devices", "Add a device"):
            await you.tap(label)
        shared = you.app.screen.query_one(InvitationSheet).state
        await you.tap("Copy")
        assert you.app.clipboard == f"{WITH_WEB.url}/link/{shared.code}"
        await (await lobby.browser("phone")).link(shared.code)
        await you.until("Firefox")
        for label in ("Firefox, Android", "Remove the device"):
            await you.tap(label)
        await you.until(lambda: "Firefox" not in you.text)
    assert (await lobby.browser("phone")).me.nameless


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (40, 24)])
async def test_the_waiting_room_has_the_link_and_its_qr_code_and_starts_from_behind_it(lobby, size):
    anna, bob = await lobby.members("anna", "bob")
    table = await anna.open_table(short_config(), RoomOptions())
    link = f"{WITH_WEB.url}/join/{table.view.code}"
    async with app_for(lobby, bob, Open(f"/join/{table.view.code}", action="arrive"), size) as you:
        if size[0] >= 80:
            assert link in you.text
            assert WITH_WEB.joining(table.view.code) in you.text
        await you.choose("copy")
        assert you.app.clipboard == link
        await you.choose("qr")
        canvas = you.app.screen.query_one(InvitationSheet).canvas
        assert dark_modules(canvas) == [list(row) for row in segno.make_qr(link, error="L").matrix]
        await table.ready()
        await you.until(lambda: you.on_board)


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
