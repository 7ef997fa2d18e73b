"""Whole games in real browsers."""

import asyncio
import re
from subprocess import PIPE

import pytest
from playwright.async_api import expect

from ddd_tui.engine import read_record
from ddd_tui.engine.forfeits import forfeits
from tests.support.browser import ANSWER, DESKTOP, TABLET, phone
from tests.support.lobby import eventually
from tests.support.night import play_for_the_night, standings, start_night
from tests.support.server import QUESTIONS, needs, new_key, openssh
from tests.support.web import web_server
from tests.support.webkit import webkit

pytestmark = [needs("chromium"), pytest.mark.asyncio(loop_scope="module")]
UP, DOWN, LEFT = "\x1b[A", "\x1b[B", "\x1b[D"
BROWSERS_MOVE = """SELECT 1 FROM slow_players JOIN members ON id = member
    WHERE moves AND name = 'Béla'"""


async def answer_until(done, tab, terminal=None):
    """For whoever is asked something, until `done` likes the tab's text."""
    has_left = False  # the last question is answered once: another Enter would ask for a rematch
    async with asyncio.timeout(90):
        while not done(await tab.text()):
            before = terminal.text if terminal and not has_left else ""
            if any(question in before for question in QUESTIONS):
                has_left = QUESTIONS[-1] in before
                terminal.type("\r")
                await eventually(lambda before=before: terminal.text != before)
            elif not await tab.answer():
                await asyncio.sleep(0.02)


@needs("ssh")
async def test_a_browser_and_openssh_play_through_a_reload_and_a_restart(home, tmp_path, open_tab):
    new_key().write_private_key(key := tmp_path / "key")
    key.chmod(0o600)
    async with web_server(home) as site:
        anna = await site.host.program(*openssh(site.host, "anna", f"IdentityFile={key}"))
        await anna.until("Welcome, anna.")
        await anna.press("l", "WHO IS HERE")
        await anna.press("o", "Who can join")
        await anna.press(DOWN * 2 + LEFT, "10 spaces")
        await anna.press(UP * 2, "▶ Open the table")
        await anna.press("\r", f"{site.url}/join/")
        bela = await open_tab(re.search(r"http://\S+", anna.text)[0], phone())
        await bela.until("You are invited")
        await bela.give_name("Béla")
        await anna.until("Béla")
        await anna.press("\r", "FINISH")

        await answer_until(lambda text: "Round 2 Your turn" in text, bela, anna)
        await bela.asked()
        before = await bela.find("group", "The board").aria_snapshot()
        await bela.page.reload()
        await bela.asked()
        assert await bela.find("group", "The board").aria_snapshot() == before
        await answer_until(lambda text: "Round 3" in text, bela, anna)

    await bela.until("The server has stopped")
    async with web_server(home, {"web_port": site.host.web_port}) as site:
        anna = await site.host.program(*openssh(site.host, "anna", f"IdentityFile={key}"))
        await anna.until("FINISH")
        await answer_until(lambda text: "Game over" in text and "Record:" in anna.text, bela, anna)
        game = re.search(r"record (\w+)", anna.text)[1]
        text = await (await site.get(f"/game/{game}.ddd")).text()
        record = read_record(text, check_seed=True)
        assert [player.name for player in record.players] == ["anna", "Béla"]
        assert (record.position.finished, "forfeit" in text) == (True, False)
        assert bela.page.url == f"{site.url}/podium/{game}"


@needs("ssh")
async def test_openssh_and_a_browser_play_a_slow_game_across_restarts(home, tmp_path, open_tab):
    new_key().write_private_key(key := tmp_path / "key")
    key.chmod(0o600)

    async def ssh(*words, typed=""):
        options = openssh(site.host, "anna", f"IdentityFile={key}", "LogLevel=ERROR")
        command = [str(word) for word in (*options, *words) if word != "-t"]
        client = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        return (await client.communicate(typed.encode()))[0].decode()

    async def play_turns(most):
        for _ in range(most):
            await ssh("plain", code, typed="1\n" * 30)
            if not site.host.lobby.sql("SELECT 1 FROM slow_games"):
                return
            await expect(bela.page).to_have_title(re.compile(r"^\(1\) "), timeout=20_000)
            await answer_until(lambda _: not site.host.lobby.sql(BROWSERS_MOVE), bela)

    async with web_server(home) as site:
        bela = await open_tab(f"{site.url}/host/slow", phone())
        await bela.live()
        await bela.find("combobox", "Track").select_option("6 spaces")
        await bela.press("button", "Open the table")
        await bela.give_name("Béla")
        await bela.at("/slow/")
        code, ports = bela.page.url.rpartition("/")[2], {"web_port": site.host.web_port}
    async with web_server(home, ports) as site:
        assert "Seated: Béla" in await ssh("plain", code, typed="1\n")
        await bela.at(f"/table/{code}")
        await play_turns(2)
    async with web_server(home, ports) as site:
        await play_turns(200)
        await bela.at("/podium/")
        game = bela.page.url.rpartition("/")[2]
        record = read_record(await ssh("record", game), check_seed=True)
        assert [player.name for player in record.players] == ["Béla", "anna"]
        assert (record.position.finished, forfeits(record)) == (True, frozenset())


async def test_a_tablet_plays_in_a_night_that_a_projector_shows(home, open_tab):
    async with web_server(home) as site:
        lobby = site.host.lobby
        bob = await lobby.member("bob")
        await start_night(lobby, bob)
        wall = await open_tab(f"{site.url}/standings", DESKTOP)
        tab = await open_tab(f"{site.url}/night", TABLET)
        await tab.give_name("Cleo")
        async with asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(play_for_the_night(bob))
            await answer_until(lambda _: playing.done(), tab)
        rows = (await standings(lobby)).rows
        assert {(row.name, row.games) for row in rows} == {("bob", 1), ("Cleo", 1)}
        await expect(wall.page.get_by_role("listitem").first).to_contain_text(rows[0].name)
        await tab.at("/night")


@needs("WebKitWebDriver")
@needs("xvfb-run")
async def test_a_whole_game_in_webkit(home, tmp_path):
    async with web_server(home) as site, webkit(tmp_path) as safari:
        await safari.open(site.url)
        await safari.until("'live' in document.documentElement.dataset")
        await safari.click("[data-action=quick]")
        await safari.until("document.querySelector('[data-asks]')")
        async with asyncio.timeout(90):
            while not await safari.run("return location.pathname.startsWith('/podium')"):
                await safari.run(ANSWER)
                await asyncio.sleep(0.02)
        await safari.until("document.activeElement.textContent.includes('Rematch')")
        assert site.host.lobby.sql("SELECT finished FROM games") == [(1,)]
