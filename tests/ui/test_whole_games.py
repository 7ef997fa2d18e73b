"""Games from the first screen to the podium."""

import pytest

from ddd_tui.engine import read_record
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from ddd_tui.ui.model.cursors import CONFIRM, Asking, LaneTarget, Picking
from tests.support.screens import opened


def short(**choices):
    return simple_config(Translator(), length=4, **choices)


def stored(home):
    return [read_record(path.read_bytes(), check_seed=True) for path in home.glob("games/*.ddd")]


async def enter_until_the_podium(you):
    await you.rest()
    while you.on_board:
        await you.play("enter")


async def test_one_key_starts_a_duel_and_enter_alone_finishes_it(home):
    async with opened() as you:
        await you.press("enter")
        await you.until(lambda: you.on_board)
        await enter_until_the_podium(you)
        assert you.at == "podium"
        (record,) = stored(home)
        assert record.position.finished
        assert [player.kind for player in record.players] == ["human", "ladder5"]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_mouse_alone_is_enough(home, size):
    async with opened(simple_config(Translator(), length=6), size) as you:
        await you.rest()
        while you.on_board:
            cursor = you.scene.cursor
            if isinstance(cursor, Picking):
                await you.click(CONFIRM if cursor.ready else cursor.stacks[-1])
            elif isinstance(cursor, Asking):
                await you.click("Play on")
            else:
                await you.click(LaneTarget(cursor.lanes[-1]))
            await you.rest()
        await you.click("Menu")
        await you.until("Quick game")
        assert stored(home)[0].position.finished


async def test_with_nobody_seated_the_bots_are_watched_and_a_key_moves_them_on():
    async with opened(short(humans=0)) as you:
        while you.at != "podium":
            await you.press("enter")
        assert "wins!" in you.text
