"""The menu, setting up a game, the settings and the rules."""

import json
import subprocess
import sys

import pytest

from ddd_tui.pages.rules import RULES
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from ddd_tui.ui.widgets.menu.entries import Arrow
from tests.support.screens import opened


async def test_enter_or_escape_pressed_out_of_habit_never_quits():
    async with opened() as you:
        await you.press("escape", "escape", "enter", "enter", "escape", "escape")
        assert you.app.is_running
        assert you.app._exit is False


@pytest.mark.parametrize("keys", [("q",), ("ctrl+c",), ("n", "ctrl+c"), ("g", "ctrl+c")])
async def test_quit_and_ctrl_c_leave(keys):
    async with opened() as you:
        await you.press(*keys)
        assert you.app._exit


async def test_a_setting_changes_by_key_or_click_and_is_stored(home):
    async with opened() as you:
        await you.click("More")
        await you.click("Settings")
        await you.move_to("speed")
        await you.press("right")
        await you.click(Arrow(you.menu.listing.cursor, 1))
        await you.until("Normal")
    assert json.loads((home / "settings.json").read_text())["speed"] == "normal"


async def test_damaged_files_are_named_and_left_and_the_app_still_starts(home):
    (home / "games").mkdir(parents=True)
    (home / "settings.json").write_text("{")
    (home / "games" / "torn.ddd").write_bytes(b"\0\1\2")
    async with opened(size=(200, 60)) as you:
        await you.until("left as it is")
        shown = you.text.replace(" ", "")
        assert "settings.json" in shown
        assert "torn.ddd" in shown
        await you.choose("settings")
        await you.press("right")
    assert (home / "settings.json").read_text() == "{"


async def test_the_rules_are_one_key_away_and_mark_each_ruling():
    async with opened() as you:
        await you.press("g")
        await you.rest()
        await you.press("question_mark")
        for page in RULES:
            assert you.text.count("RULING") == page.rulings
            assert "…" not in you.text
            await you.press("enter")
        assert "backspace" in you.text
        await you.press("enter")
        assert you.on_board


def test_the_first_frame_at_home_needs_no_game_and_nothing_online():
    code = "import sys, ddd_tui.ui.app, ddd_tui.pages.menu; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    later = (".online", ".screens.board", "client.lobby", "pages.club", "pages.board")
    assert [name for name in loaded if any(part in name for part in later)] == []


async def test_the_menu_is_there_behind_a_game_that_began_in_too_small_a_window():
    async with opened(simple_config(Translator()), size=(30, 10)) as you:
        await you.resize(80, 24)
        await you.rest()
        await you.press("escape")
        await you.until("▶ Continue")
        await you.press("enter")
        await you.until(lambda: you.on_board)
