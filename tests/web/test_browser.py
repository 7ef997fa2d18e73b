"""The page in a real Chromium, with a stand-in for the game."""

import asyncio
import io

import pytest
from PIL import Image

from ddd_tui.bus.problems import Problem
from ddd_tui.hosting.screen.driver import ENTER, MOUSE_ON
from tests.support.browser import DESKTOP, HOST_NAME, phone
from tests.support.lobby import eventually
from tests.support.server import needs
from tests.support.web import web_server

pytestmark = [needs("chromium"), pytest.mark.asyncio(loop_scope="module")]


async def playing(open_tab, url, device, **options):
    tab = await open_tab(url, device, **options)
    await tab.until("ready")
    return tab


async def size_after(tab, game, width, height, **more):
    """The terminal's size once the page has followed its window."""
    before = game.terminal.size
    if more:
        devtools = await tab.page.context.new_cdp_session(tab.page)
        metrics = {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": True}
        await devtools.send("Emulation.setDeviceMetricsOverride", metrics | more)
    else:
        await tab.page.set_viewport_size({"width": width, "height": height})
    await eventually(lambda: game.terminal.size != before)
    return game.terminal.size


async def fits(tab):
    """Whether all the cells are in sight, and the page has nothing to scroll."""
    return await tab.page.evaluate(
        """() => {
            const cells = document.querySelector('.xterm-screen').getBoundingClientRect();
            const page = document.documentElement;
            return cells.right < innerWidth + 1 && cells.bottom < innerHeight + 1
                && page.scrollWidth <= innerWidth && page.scrollHeight <= innerHeight;
        }"""
    )


async def test_the_terminal_fills_a_phone_and_follows_its_turning(home, open_tab, games):
    async with web_server(home) as site:
        tab = await playing(open_tab, site.url, phone())
        assert (games[0].terminal.size, await fits(tab)) == ((43, 36), True)
        sideways = await size_after(tab, games[0], 750, 342, screenWidth=844, screenHeight=390)
        assert sideways == (83, 19)  # the same letters, and too few rows
        assert await size_after(tab, games[0], 320, 454) == (40, 28)
        assert await fits(tab)


async def test_a_desktop_gets_a_large_board_within_the_servers_limits(home, open_tab, games):
    async with web_server(home, max_columns=160) as site:
        tab = await playing(open_tab, site.url, DESKTOP)
        assert (games[0].terminal.size, await fits(tab)) == ((142, 40), True)
        columns, rows = await size_after(tab, games[0], 1920, 950)
        assert (columns, rows >= 40, await fits(tab)) == (160, True, True)
        games[0].terminal.expect_text(True)
        await tab.page.keyboard.type("Hé\n")
        await eventually(lambda: games[0].typed == "Hé\r")
        assert await tab.page.is_hidden("#typing")


async def test_blocks_meet_without_gaps_and_marks_keep_their_cells(home, open_tab, games):
    async with web_server(home) as site:
        tab = await playing(open_tab, site.url, phone())
        rows = ["▄" * 43, "█" * 43, "▀" * 43, "▶◀▲▼◆●○★▪│─┊·…" * 3 + "|", "x" * 42 + "|"]
        white_on_black = "\x1b[38;2;255;255;255;48;2;0;0;0m"
        games[0].terminal.write(f"{ENTER}\x1b[H{white_on_black}" + "\r\n".join(rows))
        await tab.until("x|")
        cells = await tab.page.locator(".xterm-screen").bounding_box()
        band = {"x": cells["x"] + 2, "y": cells["y"] + 11, "width": 383, "height": 32}
        picture = Image.open(io.BytesIO(await tab.page.screenshot(clip=band))).convert("L")
        assert picture.getextrema()[0] > 200
        ends = await tab.page.evaluate(
            """[...document.querySelectorAll('.xterm-rows > div')].slice(0, 5)
                .map((row) => row.lastChild.getBoundingClientRect().right)"""
        )
        assert max(ends) - min(ends) < 1


async def test_a_tap_is_a_click_and_only_a_question_brings_the_keyboard(home, open_tab, games):
    async with web_server(home) as site:
        tab = await playing(open_tab, site.url, phone())
        page, game = tab.page, games[0]
        game.terminal.write(f"{ENTER}{MOUSE_ON}\x1b[30;40HHere")
        await tab.tap("Here")
        await eventually(lambda: game.keys)
        assert game.keys == b"\x1b[<35;40;30M\x1b[<0;40;30M\x1b[<0;40;30m"
        assert await page.evaluate("document.activeElement.inputMode") == "none"

        game.keys = b""
        game.terminal.expect_text(True)
        await page.tap("#typing input")
        assert await size_after(tab, game, 390, 360) == (43, 24)  # what a keyboard leaves
        assert await fits(tab)
        await page.keyboard.press("Backspace")
        android = await page.context.new_cdp_session(page)
        for word in ("k", "ko", "kosz", "köszi"):  # as it composes and corrects a word
            end = {"selectionStart": len(word), "selectionEnd": len(word)}
            await android.send("Input.imeSetComposition", {"text": word, **end})
        await android.send("Input.insertText", {"text": "Köszi"})
        await page.tap("#typing button")
        await eventually(lambda: game.typed == "\x7fKöszi\r", lambda: game.keys)

        game.terminal.expect_text(False)
        await page.wait_for_selector("#typing", state="hidden")
        await page.set_viewport_size({"width": 390, "height": 664})
        await eventually(lambda: game.terminal.size == (43, 36), lambda: game.terminal.size)
        assert await page.evaluate("document.activeElement.inputMode") == "none"


async def test_text_is_copied_on_plain_http_with_a_button_if_need_be(home, open_tab, games):
    async def pasted():
        await tab.page.wait_for_selector("#notice:has-text('Copied')")
        games[0].keys = b""
        await tab.page.wait_for_selector(".xterm textarea:focus", state="attached")
        await tab.page.keyboard.press("Shift+Insert")
        return await eventually(lambda: games[0].typed)

    async with web_server(home, {"name": HOST_NAME}) as site:
        tab = await playing(open_tab, site.host.ssh.server.address.url, phone())
        assert not await tab.page.evaluate("isSecureContext")
        await tab.tap("ready")
        games[0].terminal.copy("<b>first</b>")
        assert await pasted() == "<b>first</b>"

        # As on an iPhone, which copies only while it handles a tap.
        await tab.page.evaluate(
            """() => {
                const run = document.execCommand.bind(document);
                document.execCommand = (order) => window.event?.type === 'click' && run(order);
            }"""
        )
        games[0].terminal.copy("second")
        await tab.page.tap("#copying [name=copy]")
        assert await pasted() == "second"


async def test_the_page_waits_for_a_restart_and_asks_for_its_place(home, open_tab, games):
    async with web_server(home) as site:
        tab = await playing(open_tab, f"{site.url}/join/BCDFG", phone(), locale="hu-HU")
    await tab.page.wait_for_selector("#notice:has-text('A kiszolgáló leállt')")
    async with web_server(home, {"web_port": site.host.web_port}):
        await tab.until_state("playing")
        assert await tab.page.is_hidden("#notice")
        await tab.page.reload()
        await tab.until("ready")
        await tab.page.goto(f"{site.url}/join/HJKMN")
        await tab.until("ready")
    commands = ["join BCDFG", "back / join BCDFG", "back / join BCDFG", "join HJKMN"]
    assert [game.command for game in games] == commands
    assert len({game.terminal.identity for game in games}) == 1
    assert games[0].terminal.environ["LANGUAGE"] == "hu"


async def test_a_connection_that_has_gone_silent_is_replaced(home, open_tab, games):
    async with web_server(home) as site:
        tab = await playing(open_tab, f"{site.url}/link/BCDFG-HJKMN", phone())
        assert tab.page.url == f"{site.url}/"
        await tab.page.clock.install()
        games[0].terminal._connection._transport.pause_reading()  # as when a phone leaves its wifi
        await tab.page.evaluate("dispatchEvent(new Event('online'))")
        await tab.page.clock.run_for(4000)
        await eventually(lambda: games[1:])
        await tab.until_state("playing")
        assert [game.command.split() for game in games] == [["link", "BCDFG-HJKMN"], ["back", "/"]]
        games[0].terminal._connection.abort()


async def test_a_deliberate_end_shows_its_reason_and_waits(home, open_tab, games):
    async with web_server(home) as site:
        tab = await playing(open_tab, f"{site.url}/join/BCDFG", phone())
        games[0].terminal.close(Problem("lobby.no_such_code", {"code": "<b>BCDFG"}))
        await tab.until_state("ended")
        assert "<b>BCDFG" in await tab.page.inner_text("#card p")
        await tab.page.evaluate("dispatchEvent(new Event('online'))")
        await asyncio.sleep(0.5)  # twice the wait before a first new try
        assert len(games) == 1
        await tab.page.tap("#card .button")
        await tab.until_state("playing")
        assert (tab.page.url, len(games)) == (f"{site.url}/", 2)
