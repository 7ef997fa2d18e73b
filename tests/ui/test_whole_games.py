"""Games from the first screen to the podium."""

from dataclasses import replace

import pytest

from ddd_tui.engine import read_record
from ddd_tui.engine.seating import SHAPES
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
    while you.screen == "GameScreen":
        await you.play("enter")


async def test_one_key_starts_a_duel_and_enter_alone_finishes_it(home):
    async with opened() as you:
        await you.press("enter")
        await you.until(lambda: you.screen == "GameScreen")
        await enter_until_the_podium(you)
        assert you.screen == "PodiumScreen"
        (record,) = stored(home)
        assert record.position == you.scene.view.position
        assert record.position.finished
        assert [player.kind for player in record.players] == ["human", "heuristic"]


@pytest.mark.parametrize(("players", "colours"), SHAPES)
async def test_every_seating_can_be_played_to_the_podium(home, players, colours):
    async with opened(short(players=players, colours=colours)) as you:
        await enter_until_the_podium(you)
        assert "Rematch" in you.text
        assert stored(home)[0].position.finished


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_mouse_alone_is_enough(home, size):
    async with opened(simple_config(Translator(), length=6), size) as you:
        await you.rest()
        while you.screen == "GameScreen":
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


async def test_people_at_one_keyboard_are_asked_by_name():
    async with opened(short(players=3, humans=3)) as you:
        asked = set()
        await you.rest()
        while you.screen == "GameScreen":
            asked |= {seat for seat in (1, 2, 3) if f"Player {seat}:" in you.text}
            assert "Your turn" not in you.text
            if "Play on" in you.text:
                await you.press("down")
            await you.play("enter")
        assert len(asked) > 1


async def test_with_nobody_seated_the_bots_are_watched_and_a_key_moves_them_on():
    async with opened(short(humans=0)) as you:
        while you.screen != "PodiumScreen":
            await you.press("enter")
        assert "wins!" in you.text


async def test_a_bot_that_thinks_in_a_worker_plays_too(home):
    async with opened(short(level="expert")) as you:
        await enter_until_the_podium(you)
        assert stored(home)[0].players[1].kind == "expert"


async def test_a_match_passes_the_start_round_and_keeps_the_score(home):
    async with opened(replace(short(), target=2)) as you:
        starters = []
        while True:
            await enter_until_the_podium(you)
            view = you.scene.view
            starters.append(view.position.seating.lineup[0])
            assert sum(view.match.wins) == len(starters)
            if view.match.champion is not None:
                break
            assert "First to 2 wins" in you.text
            await you.choose("rematch")
        assert "the match!" in you.text
        assert starters[0] != starters[1]
        assert len(stored(home)) == len(starters)


async def test_leaving_and_continuing_gives_the_same_position_in_the_same_file(home):
    async with opened(simple_config(Translator())) as you:
        await you.play("enter")
        position = you.scene.view.position
        await you.press("escape")
        await you.until("▶ Continue")
        await you.press("enter")
        await you.until(lambda: you.screen == "GameScreen")
        await you.rest()
        assert you.scene.view.position == position
        assert len(stored(home)) == 1
