"""A phone's screen, and nothing but a finger."""

import pytest

from ddd_tui.engine import Colour, Take, read_record
from ddd_tui.pages.blocks.game import lane_of
from ddd_tui.pages.board.lessons import STEPS
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from ddd_tui.ui.model.cursors import CONFIRM, Asking, LaneTarget, Picking, QuickPick
from ddd_tui.ui.model.prompts import Reveal
from tests.support import moments
from tests.support.pages import saved
from tests.support.screens import opened

PHONE, SMALLEST = (43, 36), (40, 24)


def in_sight(you, kind):
    return [meaning for _, meaning in you.targets() if isinstance(meaning, kind)]


@pytest.mark.parametrize("size", [PHONE, SMALLEST], ids=str)
async def test_a_whole_game_is_played_by_taps(home, size):
    async with opened(simple_config(Translator(), length=8), size) as you:
        await you.rest()
        while you.on_board:
            cursor = you.scene.cursor
            if isinstance(cursor, Picking):
                await you.tap(CONFIRM if cursor.ready else cursor.stacks[-1])
            elif isinstance(cursor, Asking):
                await you.tap("Play on")
            else:
                await you.tap(in_sight(you, type(cursor.at))[-1])
            await you.rest()
        await you.tap("Menu")
        await you.until("Quick game")
    (path,) = home.glob("games/*.ddd")
    assert read_record(path.read_bytes(), check_seed=True).position.finished


async def test_a_tap_on_a_lane_shows_the_move_and_only_a_second_plays_it():
    async with opened(saved(moments.game_until(moments.placing)), PHONE) as you:
        await you.rest()
        before, lane = you.scene.view, you.scene.cursor.lanes[-1]
        assert lane_of(you.scene.cursor.at) != lane
        await you.tap(LaneTarget(lane))
        shown = you.scene.cursor.at
        assert (you.scene.view, lane_of(shown)) == (before, lane)
        await you.tap(LaneTarget(lane))
        await you.rest()
        assert you.scene.view.turns[len(before.turns)].outcome.move == shown.move


@pytest.mark.parametrize("size", [PHONE, SMALLEST], ids=str)
async def test_each_of_twelve_placements_comes_into_sight_and_none_is_played_meanwhile(size):
    _, record = moments.crowded(players=2, colours=6, length=24)
    async with opened(saved(record), size) as you:
        await you.rest()
        before, seen = you.scene.view, set()
        for _ in you.scene.cursor.choices:
            cards = in_sight(you, type(you.scene.cursor.at))
            assert you.scene.cursor.at in cards
            seen |= {card.move for card in cards}
            if len(seen) < 12:
                await you.tap(in_sight(you, Reveal)[-1])
        assert (len(seen), you.scene.view) == (12, before)


async def test_the_tutorial_names_no_key_and_its_taps_lead_to_the_end():
    taps = {
        "lane": [LaneTarget(5)] * 2,
        "leader": [LaneTarget(4)] * 2,
        "pick": [QuickPick(2, Take((Colour.RED,) * 2))],
    }
    async with opened(size=PHONE, welcomed=False) as you:
        await you.tap("Learn to play")
        for step in STEPS[:-1]:
            await you.until(
                lambda step=step: you.app.screen.query_one("LessonCard").state.step == step
            )
            await you.rest()
            assert not {"press", "enter"} & set(you.text.lower().split()), step
            for target in taps.get(step, ["▶ "]):  # the card that is marked
                await you.tap(target)
        await you.until("Play a real game")
