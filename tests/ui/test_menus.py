"""The menu, setting up a game, the settings and the rules."""

import json
import subprocess
import sys

import pytest

from ddd_tui.engine import Colour, Player
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from ddd_tui.ui.model.examples import PAGES
from ddd_tui.ui.widgets.menu.items import Arrow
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


async def test_continue_does_nothing_without_a_game():
    async with opened() as you:
        await you.choose("continue")
        assert "There is no unfinished game." in you.text


async def test_a_new_game_is_set_up_as_chosen_and_remembered():
    async with opened() as you:
        await you.choose("new")
        await you.move_to("players")
        await you.press("right", "right")
        await you.move_to("colours")
        await you.press("left")
        await you.choose("0")
        await you.press(*"Zoé", "space", "x", "backspace", "[", "down", "down", "left", "escape")
        for item, key in [("1", "left"), ("phantoms", "right"), ("length", "left")]:
            await you.move_to(item)
            await you.press(key)
        await you.move_to("target")
        await you.press("right", "enter")
        await you.until(lambda: you.screen == "GameScreen" and you.scene)
        view = you.scene.view
        assert view.players[0] == Player("human", "Zoé [")
        kinds = ["beginner", "heuristic", "heuristic", "expectimax"]
        assert [player.kind for player in view.players[1:]] == kinds
        assert view.position.seating.seats[0] == (Colour.ORANGE,)
        assert (len(view.position.seating.order), view.position.length) == (5, 10)
        assert view.match.target == 2

    async with opened() as you:
        await you.choose("new")
        for remembered in ("Zoé [", "10 spaces", "Expectimax", "First to 2 wins"):
            assert remembered in you.text


async def test_a_setting_changes_by_key_or_click_and_is_stored(home):
    async with opened() as you:
        await you.click("More")
        await you.click("Settings")
        await you.move_to("speed")
        await you.press("right")
        await you.click(Arrow(you.app.screen.query_one("Menu").listing.cursor, 1))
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
        for page in PAGES:
            assert you.text.count("RULING") == page.rulings
            assert "…" not in you.text
            await you.press("enter")
        assert "backspace" in you.text
        await you.press("enter")
        assert you.screen == "GameScreen"


def test_the_first_frame_at_home_needs_no_game_and_nothing_online():
    code = "import sys, ddd_tui.ui.app, ddd_tui.ui.screens.home.menu; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    later = (".online", ".screens.game", ".lobby_client")
    assert [name for name in loaded if any(part in name for part in later)] == []


async def test_the_menu_is_there_behind_a_game_that_began_in_too_small_a_window():
    async with opened(simple_config(Translator()), size=(30, 10)) as you:
        await you.resize(80, 24)
        await you.rest()
        await you.press("escape")
        await you.until("▶ Continue")
        await you.press("enter")
        await you.until(lambda: you.screen == "GameScreen")
