"""History, tabs, the connection and the device, in a real Chromium."""

import asyncio

import pytest
from playwright.async_api import expect

from ddd_tui.bus.problems import Problem
from ddd_tui.bus.room_view import RoomOptions
from tests.support.browser import DESKTOP, HOST_NAME, Tab, phone
from tests.support.lobby import eventually, short_config, until
from tests.support.server import needs
from tests.support.web import web_server

pytestmark = [needs("chromium"), pytest.mark.asyncio(loop_scope="module")]


async def is_at(tab, site, address, title):
    await expect(tab.page).to_have_url(site.url + address)
    await expect(tab.find("heading", title).first).to_be_visible()


async def test_back_forward_and_reload_go_by_pages(home, open_tab):
    async with web_server(home) as site:
        tab = await open_tab(site.url, phone())
        await tab.press("link", "Lobby")
        await tab.press("link", "Members")
        await is_at(tab, site, "/members", "Members")
        await tab.page.reload()
        await tab.live()
        await tab.page.go_back()
        await is_at(tab, site, "/lobby", "Lobby")
        await expect(tab.page).to_have_title("Lobby · Dice Domino Derby")
        await tab.page.go_forward()
        await is_at(tab, site, "/members", "Members")
        for address, title in (("/lobby", "Lobby"), ("/", "DICE")):
            await tab.press("link", "Back")
            await is_at(tab, site, address, title)
        await tab.page.go_back()
        assert tab.page.url == "about:blank"


async def test_back_from_a_game_keeps_it_and_forward_begins_no_other(home, open_tab):
    async with web_server(home) as site:
        tab = await open_tab(site.url, phone())
        await tab.press("button", "Quick game")
        await tab.at("/table/")
        await tab.page.go_back()
        await expect(tab.find("button", "Continue")).to_be_visible()
        await tab.page.go_forward()
        await tab.asked()
        await tab.page.reload()
        await tab.asked()
        assert len(site.host.lobby.sql("SELECT id FROM games")) == 1


async def test_two_tabs_each_keep_their_page_over_a_restart(home, open_tab):
    async with web_server(home) as site:
        game = await open_tab(site.url, phone(), locale="hu-HU")
        await game.press("button", "Gyors játék")
        await game.asked()
        rules = Tab(await game.page.context.new_page())
        await rules.page.goto(f"{site.url}/ladder")
        await rules.live()
        board = await game.page.inner_html(".lanes")
    await game.until("A kiszolgáló leállt")
    async with web_server(home, {"web_port": site.host.web_port}) as site:
        for tab in (game, rules):
            await expect(tab.page.locator("#connection")).to_be_empty(timeout=20_000)
        await game.asked()
        assert await game.page.inner_html(".lanes") == board
        assert rules.page.url == f"{site.url}/ladder"
        assert len(site.host.lobby.sql("SELECT id FROM members")) == 1


async def test_a_connection_that_has_gone_silent_is_replaced(home, open_tab, sessions):
    async with web_server(home) as site:
        tab = await open_tab(f"{site.url}/rules", phone())
        await tab.page.clock.install()
        transport = sessions[0]._socket._writer.transport
        transport.pause_reading()  # as when a phone leaves its wifi
        await tab.page.evaluate("dispatchEvent(new Event('online'))")
        await tab.page.clock.run_for(4000)
        await eventually(lambda: sessions[1:])
        assert sessions[1].navigator.trail == ["/", "/rules"]
        transport.abort()


async def test_a_deliberate_end_shows_its_reason_and_waits(home, open_tab, sessions):
    async with web_server(home) as site:
        tab = await open_tab(f"{site.url}/rules", phone())
        sessions[0].close(Problem("lobby.no_such_code", {"code": "<b>BCDFG"}))
        await tab.until("<b>BCDFG")
        await tab.page.evaluate("dispatchEvent(new Event('online'))")
        await asyncio.sleep(0.5)  # twice the wait before a first new try
        assert len(sessions) == 1
        await tab.press("link", "Back to the game")
        await tab.until("The idea")


async def test_a_field_shows_its_limit_and_keeps_its_text_until_sent(home, open_tab, sessions):
    async with web_server(home) as site:
        bob = await site.host.lobby.member("bob")
        room = await bob.open_table(short_config(players=3), RoomOptions())
        tab = await open_tab(f"{site.url}/join/{room.view.code}", phone())
        await tab.give_name("Béla")
        field = tab.find("textbox", "Say")
        await field.press_sequentially("Kö")
        sessions[0].close()
        await eventually(lambda: sessions[1:])
        await until(room, lambda view: view.company and not view.stage.seats[1].away)
        await field.fill("Köszi")
        await room.say("Hello")
        await tab.until("Hello")
        await expect(field).to_be_focused()
        await field.press("Enter")
        assert (await until(room, lambda view: view.chat[1:])).chat[1].text == "Köszi"
        await expect(field).to_have_value("")
        await field.fill("x" * 999)
        longest = await field.get_attribute("maxlength")
        await tab.until(f"{longest}/{longest}")


async def test_a_hidden_tab_calls_by_its_title_and_its_bell(home, open_tab, sessions):
    async with web_server(home) as site:
        tab = await open_tab(f"{site.url}/join", DESKTOP)
        await tab.page.evaluate("() => { OscillatorNode.prototype.start = () => self.rang = 1 }")
        await tab.page.evaluate("() => { OscillatorNode.prototype.stop = () => {} }")
        await sessions[0].navigator.user.change_settings(bell=True)
        await tab.give_name("Bea")
        await tab.press("link", "Lobby")
        await tab.at("/lobby")
        await tab.hide()
        await (await site.host.lobby.member("bob")).club.challenge("Bea")
        await tab.page.wait_for_function("() => self.rang && /^● bob chall/.test(document.title)")
        await tab.hide(False)
        assert "●" not in await tab.page.title()
        await tab.press("button", "Accept")
        await tab.at("/table/")


async def test_a_link_goes_to_the_phones_sheet_or_else_the_clipboard(home, open_tab):
    async with web_server(home, {"name": HOST_NAME}) as site:
        url = site.host.ssh.server.address.url
        tab = await open_tab(f"{url}/host", phone())
        assert not await tab.page.evaluate("isSecureContext")
        await tab.press("button", "Open the table")
        await tab.give_name("Bea")
        await tab.press("button", "Invite a friend")
        await tab.until("Copied")
        link = tab.page.url.replace("/table/", "/join/")
        await tab.page.evaluate("() => { navigator.share = async (what) => self.shared = what }")
        await tab.press("button", "Invite a friend")
        assert await tab.page.evaluate("shared") == {"url": link}
        await (await site.host.lobby.member("bob")).join(link.rpartition("/")[2])
        await tab.find("textbox", "Say").press("Control+V")
        await expect(tab.find("textbox", "Say")).to_have_value(link)


async def test_the_screen_stays_awake_for_a_game_and_not_for_a_menu(home, open_tab):
    async with web_server(home) as site:
        tab = await open_tab(site.url, phone())
        await tab.page.evaluate(
            """() => {
                self.locks = 0;
                navigator.wakeLock.request = async () => ++locks && { release: () => locks-- };
            }"""
        )
        await tab.press("button", "Quick game")
        await tab.page.wait_for_function("() => locks === 1")
        await tab.page.go_back()
        await tab.page.wait_for_function("() => locks === 0")


async def test_the_theme_is_the_systems_until_one_is_chosen(home, open_tab):
    async def is_light():
        colour = await tab.page.evaluate("getComputedStyle(document.documentElement).color")
        return int(colour[4:].partition(",")[0]) < 128

    async with web_server(home) as site:
        tab = await open_tab(f"{site.url}/settings", phone(), color_scheme="light")
        assert await is_light()
        await tab.page.emulate_media(color_scheme="dark")
        assert not await is_light()
        await tab.find("combobox", "Theme").select_option(label="Light")
        await tab.find("combobox", "Language").select_option(label="Magyar")
        await tab.until("Beállítások")
        await tab.page.reload()
        assert (await is_light(), await tab.page.get_attribute("html", "lang")) == (True, "hu")
