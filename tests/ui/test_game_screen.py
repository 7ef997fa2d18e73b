"""How the game screen behaves at the moments that matter."""

import random
import re
from dataclasses import replace
from time import monotonic

import pytest
from rich.cells import cell_len
from textual import events

from ddd_tui.config.settings import Speed
from ddd_tui.engine import Phase, Player
from ddd_tui.pages.blocks.game import Beat, Moving, lane_of
from ddd_tui.pages.page import Open
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config
from ddd_tui.ui.drawing.canvas import EDGE
from ddd_tui.ui.drawing.dice import OWN
from ddd_tui.ui.model.cursors import LaneTarget, Picking
from tests.support import moments
from tests.support.moments import game_until
from tests.support.pages import saved
from tests.support.screens import opened


async def test_picking_says_what_to_do_and_what_would_match():
    record = game_until(moments.picking)
    fronts = sorted({lane.front.number for lane in record.position.lanes if lane.front})
    async with opened(saved(record)) as you:
        await you.rest()
        assert "Your turn: take any two dice" in you.text
        assert ", ".join(map(str, fronts)) in you.text
        assert "one step from home" in you.text


async def test_a_letter_takes_a_die_and_backspace_puts_it_back():
    record = game_until(moments.picking)
    first, *_, last = record.position.pool
    async with opened(saved(record)) as you:
        await you.play(first.lower(), last.upper())
        assert you.scene.cursor.taken == (first, last)
        await you.play("backspace")
        assert you.scene.cursor.taken == (first,)
        assert you.scene.view.position == record.position


async def test_a_gift_to_a_rival_is_named_but_not_preselected():
    async with opened(saved(game_until(moments.placing)), (120, 40)) as you:
        await you.rest()
        assert not you.scene.cursor.at.gift
        assert "comes home: Heuristic wins!" in you.text


async def test_a_click_on_another_lane_previews_it_before_it_places():
    record = game_until(moments.placing)
    async with opened(saved(record)) as you:
        await you.rest()
        cursor = you.scene.cursor
        other = next(lane for lane in cursor.lanes if lane != lane_of(cursor.at))
        await you.click(LaneTarget(other))
        assert (lane_of(you.scene.cursor.at), you.scene.view.position) == (other, record.position)
        await you.click(LaneTarget(other))
        await you.rest()
        assert you.scene.view.turns[record.position.turns].outcome.move.lane == other


async def test_a_forced_gift_of_first_place_waits_and_says_why():
    async with opened(saved(game_until(moments.forced_gift, players=6))) as you:
        await you.rest()
        assert "You had no choice" in you.text
        assert "wins!" in you.text


async def test_after_a_phantom_comes_first_the_best_players_place_still_wins():
    def phantom_first(position):
        asked = position.mover == 0 and position.phase is Phase.TAKE
        return asked and position.places and position.winner is None

    async with opened(saved(game_until(phantom_first, players=4))) as you:
        await you.rest()
        assert "the best place that a player takes still wins" in you.text


async def test_all_five_turns_since_your_last_are_listed_at_the_smallest_size():
    async with opened(saved(game_until(moments.picking, players=6))) as you:
        await you.rest()
        side = " ".join(line[56:] for line in you.lines)
        for turn in you.scene.view.turns[-5:]:
            assert all(str(die).lower() in side for die in turn.outcome.move.dice)


async def test_one_colour_can_stand_on_two_steps_of_the_podium():
    record = game_until(lambda p: p.finished and p.places[0] == p.places[1] and p.winner == 0)
    async with opened(saved(record)) as you:
        await you.until("Rematch")
        assert you.text.count("You") >= 3  # the headline, and two steps


async def test_a_key_that_skips_an_animation_does_nothing_else():
    async with opened(simple_config(Translator()), speed=Speed.SLOW) as you:
        await you.until(lambda: you.on_board and you.app.screen.view.offer("skip"))
        waiting = you.app.navigator.page.game._waiting
        await you.until(lambda: waiting and waiting[-1].view.asks({0}))
        asked = waiting[-1].view
        await you.press("enter")
        await you.rest()
        assert you.scene.view == asked
        assert not isinstance(you.scene.cursor, Picking) or not you.scene.cursor.taken


async def test_a_window_too_small_says_so_and_takes_no_moves():
    record = game_until(moments.placing)
    async with opened(saved(record)) as you:
        await you.rest()
        before = you.lines
        await you.pilot.resize_terminal(60, 15)
        await you.until("This window is 60×15, and the game needs 40×24")
        await you.press("enter", "escape")
        await you.pilot.resize_terminal(80, 24)
        await you.until(lambda: you.lines == before)


async def test_with_the_mouse_off_a_click_does_nothing():
    async with opened(saved(game_until(moments.picking)), mouse=False) as you:
        await you.rest()
        x, y = you.spot(you.scene.cursor.at)
        for kind in (events.MouseDown, events.MouseUp):
            you.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await you.pilot.pause()
        assert you.scene.cursor.taken == ()


@pytest.mark.parametrize(
    "name", ["[/x] [b]old", "漢字漢字漢字漢字漢字", "👩‍👩‍👧 Zsófi", "e\u0301" * 30]
)
async def test_a_name_stays_text_and_leaves_the_columns_straight(name):
    record = game_until(moments.picking)
    record = replace(record, players=(record.players[0], Player("heuristic", name)))
    async with opened(saved(record), (120, 40)) as you:
        await you.rest()
        assert name[:4] in you.text
        assert {cell_len(line) for line in you.lines} == {120}


async def test_no_key_click_or_resize_crashes_the_screen():
    rng = random.Random(1)
    keys = [*"rbgypo123456uh?x ", "up", "down", "left", "right", "backspace", "tab", *["enter"] * 6]
    async with opened(simple_config(Translator(), players=5), speed=Speed.FAST) as you:
        for _ in range(90):
            if rng.random() < 0.15:
                await you.pilot.resize_terminal(
                    *rng.choice([(1, 1), (80, 24), (97, 31), (120, 40), (201, 63), (80, 70)])
                )
            elif rng.random() < 0.3:
                width, height = you.app.size
                await you.pilot.click(offset=(rng.randrange(width), rng.randrange(height)))
            else:
                await you.press(rng.choice(keys).replace(" ", "space"))
        assert you.app.is_running


async def test_a_screen_that_is_left_during_an_animation_stops_drawing(monkeypatch):
    monkeypatch.setattr("ddd_tui.pages.board.pacing._STRETCH", {Speed.FAST: 0.001})
    async with opened(speed=Speed.FAST) as you:
        for _ in range(4):
            await you.app.navigator.go(
                Open("/table", simple_config(Translator(), humans=0, length=24))
            )
            await you.until(lambda: you.on_board and you.scene and you.scene.motion)
            await you.press("escape")
        assert you.app.crash is None


async def test_keys_that_arrive_together_keep_their_order():
    record = game_until(lambda p: moments.picking(p) and len(set(p.pool)) > 2)
    async with opened(saved(record)) as you:
        await you.rest()
        first, *_, last = you.scene.cursor.stacks
        for key in ("enter", last.lower()):
            you.app.simulate_key(key)
        await you.until(lambda: you.scene.cursor.ready)
        assert you.scene.cursor.taken == (first, last)


async def test_a_window_that_shrinks_during_a_move_with_the_chances_shown_does_not_crash():
    async with opened(simple_config(Translator()), speed=Speed.SLOW, chances=True) as you:
        await you.until(lambda: "%" in you.lines[0] and you.scene.motion)
        await you.pilot.resize_terminal(30, 24)
        frame = you.scene
        await you.until(lambda: you.scene != frame)
        assert "This window is 30×24" in you.text
        assert you.app.crash is None


async def test_every_game_is_played_on_the_same_screen():
    async with opened(saved(game_until(moments.about_to_win))) as you:
        board = you.app.screen
        await you.play("enter", "enter")
        await you.until("Rematch")
        await you.play("enter")
        assert you.app.screen is board
        assert not you.scene.view.position.finished


async def test_undo_puts_back_a_die_in_hand_before_it_takes_back_a_turn():
    record = game_until(moments.picking)
    async with opened(saved(record)) as you:
        await you.play("enter", "u")
        assert (you.scene.cursor.taken, you.scene.view.position) == ((), record.position)


async def test_caps_lock_changes_no_key():
    record = game_until(moments.picking)
    async with opened(saved(record)) as you:
        await you.play("D")
        assert "The dice" in you.text
        await you.play("D", "H")
        await you.until("h close")
        await you.play("H", "U")
        assert you.scene.view.position != record.position


async def test_a_double_click_answers_one_question():
    async with opened(saved(game_until(moments.placing))) as you:
        await you.rest()
        x, y = you.find("enter place")
        start = monotonic()

        async def click(time):
            for kind in (events.MouseDown, events.MouseUp):
                event = kind(None, x, y, 0, 0, 1, False, False, False)
                event.time = start + time
                you.app.post_message(event)
            await you.obeyed()
            await you.rest()
            return you.scene

        before, first = you.scene, await click(100)
        assert first.view != before.view
        assert await click(100.12) == first
        assert await click(101) != first


async def test_the_window_may_shrink_at_any_frame_of_a_move():
    async with opened(saved(game_until(moments.about_to_win)), (120, 42), chances=True) as you:
        await you.until("%")
        await you.play("enter")
        screen = you.app.screen
        for size in [(50, 42), (40, 24), (30, 42), (26, 9), (3, 3), (120, 42)]:
            await you.resize(*size)
            for kind in Moving:
                screen._next_frame(Beat(1, kind, 2), 1)
                assert ("FINISH" in you.text) == (size[0] >= 40)


@pytest.mark.parametrize("language", ["en", "hu"])
async def test_the_winners_banner_leaves_the_medal_whole(language):
    record = game_until(moments.forced_gift, players=4, level="expectimax")
    async with opened(saved(record), language=language) as you:
        await you.rest()
        say = Translator(language)
        verdict = you.scene.narrator(say).verdict()
        assert any(f"{verdict} " in line and f" {say('place.1')} " in line for line in you.lines)


async def test_with_real_dice_a_move_is_told_in_full_and_like_dice_are_told_apart():
    def two_alike(position):
        moved = any(lane.space for lane in position.lanes)
        return position.round == 2 and position.phase is Phase.ROLL and moved

    record = replace(game_until(two_alike), seed=None).with_extra("dice", "real")
    async with opened(saved(record)) as you:
        await you.rest()
        assert re.search(r"leads with a [1-6]\. .* returns? to the pool\.", you.text)
        assert "What does the first " in you.text
        await you.play("3")
        assert "What does the second " in you.text


@pytest.mark.parametrize("size", [(120, 40), (120, 42), (120, 48), (170, 56)])
async def test_a_star_is_never_in_the_row_under_the_lane_above(size):
    async with opened(saved(game_until(moments.placing)), size) as you:
        await you.rest()
        rows = [row.characters for row in you.app.screen.query_one("Tracks").canvas.rows]
        starred = [row for row in rows if OWN in row]
        assert starred
        assert not any(EDGE in row for row in starred)
