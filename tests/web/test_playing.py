"""The real game in a real Chromium."""

import asyncio
import re

import pytest

from ddd_tui.engine import read_record
from tests.support.browser import DESKTOP, phone
from tests.support.lobby import eventually
from tests.support.server import MENU, QUESTIONS, needs, new_key, openssh
from tests.support.web import web_server

pytestmark = [needs("chromium"), pytest.mark.asyncio(loop_scope="module")]
UP, DOWN, LEFT = "\x1b[A", "\x1b[B", "\x1b[D"


async def answer_until(done, terminal, tab):
    """Press Enter for whoever is asked something, until `done` likes the tab's text."""
    idle, left = 0, set()

    def is_asked(who, text):
        """The last question is answered once: another Enter would ask for a rematch."""
        asked = who not in left and any(question in text for question in QUESTIONS)
        if QUESTIONS[-1] in text:
            left.add(who)
        return asked

    while not done(text := await tab.text()):
        if is_asked("terminal", before := terminal.text):
            terminal.type("\r")
            await eventually(lambda before=before: terminal.text != before)
        elif is_asked("tab", text):
            await tab.page.keyboard.press("Enter")
            await tab.until(lambda now, text=text: now != text)
        else:
            assert (idle := idle + 1) < 1000, f"nobody is asked:\n{terminal.text}\n{text}"
            await asyncio.sleep(0.02)


def choices_in(text):
    return re.findall(r"Lane \d \S+ ?\S+", text)


@needs("ssh")
async def test_a_shared_game_between_a_browser_and_openssh_with_a_reload(home, tmp_path, open_tab):
    new_key().write_private_key(key := tmp_path / "key")
    key.chmod(0o600)
    async with web_server(home) as site:
        anna = await site.host.program(*openssh(site.host, "anna", f"IdentityFile={key}"))
        await anna.until("Welcome, anna.")
        await anna.press("l", "WHO IS HERE")
        await anna.press("o", "Who can join")
        await anna.press(DOWN * 2 + LEFT * 2, "8 spaces")
        await anna.press(UP * 2, "▶ Open the table")
        await anna.press("\r", f"{site.url}/join/")
        bela = await open_tab(re.search(r"http://\S+", anna.text)[0], DESKTOP)
        await bela.until("You are invited")
        await bela.page.keyboard.type("Béla\n")
        await bela.click("Sit down")
        await anna.until("Béla")
        await anna.press("\r", "FINISH")

        await answer_until(lambda text: "Where do they go?" in text, anna, bela)
        before = choices_in(await bela.until("enter place"))
        await bela.page.reload()
        assert choices_in(await bela.until("enter place")) == before != []

        await answer_until(lambda text: "Game over" in text and "Record:" in anna.text, anna, bela)
        printed = await site.host.run(re.search(r"record \w+", anna.text)[0])
        record = read_record(printed.stdout, check_seed=True)
        assert [player.name for player in record.players] == ["anna", "Béla"]
        assert record.position.finished


async def test_a_phone_begins_a_game_by_tapping_and_has_it_back_after_a_restart(home, open_tab):
    async with web_server(home) as site:
        tab = await open_tab(site.url, phone())
        await tab.tap("Your name")
        await tab.page.fill("#typing input", "Cleo")
        await tab.page.tap("#typing button")
        await tab.page.wait_for_selector("#typing", state="hidden")
        await tab.tap("Come in")
        await tab.until(MENU)
        await tab.tap("Quick game")
        await tab.until("FINISH")
    await tab.until_state("away")
    async with web_server(home, {"web_port": site.host.web_port}) as site:
        await tab.until_state("playing")
        await tab.until("FINISH")
        assert [session.member.name for session in site.host.lobby.inside.sessions] == ["Cleo"]
        assert len(site.host.lobby.sql("SELECT id FROM games")) == 1
