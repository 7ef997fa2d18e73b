"""The tutorial, hints, undo, replay, review, your record, and real dice."""

from dataclasses import replace
from unittest.mock import Mock

from ai import chances, hints
from ddd_tui.engine import read_record, write_record
from ddd_tui.pages.blocks.game import lane_of
from ddd_tui.pages.board.lessons import STEPS
from ddd_tui.text import Translator, advice
from ddd_tui.text.lineup import simple_config
from ddd_tui.ui.model.cursors import Placing, Ranked, Typing
from tests.support import moments, tour
from tests.support.moments import game_until
from tests.support.pages import saved
from tests.support.screens import opened


def newest(home):
    path = max(home.glob("games/*.ddd"), key=lambda path: path.stat().st_mtime)
    return read_record(path.read_bytes(), check_seed=True)


async def to_the_gift(you):
    await you.rest()
    gift = next(choice for choice in you.scene.cursor.choices if choice.gift)
    while you.scene.cursor.at != gift:
        await you.press(str(lane_of(gift)))
    return gift


async def test_the_tutorial_is_offered_once_and_escape_skips_it():
    async with opened(welcomed=False) as you:
        assert "▶ Learn to play" in you.text
        await you.press("enter")
        await you.until("Each colour has set a die")
        await you.press("escape")
        await you.until("▶ Quick game")
        assert you.app.context.settings.welcomed


async def test_the_tutorial_teaches_every_step_saves_nothing_and_leads_to_a_game(home):
    async with opened() as you:
        taught = [name async for name in tour.tutorial_screens(you)]
        assert taught == [f"tutorial_{step}" for step in STEPS]
        assert you.scene.view.position.winner == 0
        assert not list(home.glob("games/*"))
        await you.press("enter")
        await you.until(lambda: you.at == "table" and you.scene)
        assert you.scene.view.players[1].kind == "beginner"


async def test_another_move_than_the_tutorials_is_explained_and_not_played():
    async with opened() as you:
        async for name in tour.tutorial_screens(you):
            if name == "tutorial_lane":
                position = you.scene.view.position
                await you.press("enter")
                assert "In a real game that is allowed" in you.text
                assert you.scene.view.position == position
                break


async def test_a_hint_ranks_the_choices_gives_a_reason_and_marks_the_game(home):
    record = game_until(moments.placing)
    best = hints.hint(record.position).choices[0]
    async with opened(saved(record)) as you:
        await you.rest()
        assert "%" not in you.text
        await you.press("h")
        await you.until(lambda: isinstance(you.scene.cursor, Ranked) and you.scene.view.helped)
        assert f"▶ {best.chance:.1%} Lane {best.move.lane}" in you.text
        assert you.scene.cursor.reason in you.text
        await you.play("enter")
        assert you.scene.view.turns[record.position.turns].outcome.move == best.move
        assert newest(home).extra("helped") == "yes"


async def test_the_tutor_asks_before_a_costly_move_and_enter_thinks_again():
    record = game_until(moments.placing)
    async with opened(saved(record), tutor=True) as you:
        gift = await to_the_gift(you)
        await you.press("enter")
        await you.until("That gives away")
        hint = hints.hint(record.position)
        assert advice.reason(you.scene.narrator(Translator()), hint, gift.move) in you.text
        await you.press("enter")
        await you.until(lambda: isinstance(you.scene.cursor, Placing))
        assert you.scene.view.position == record.position
        await you.press("enter")
        await you.until("wins!")
        assert you.scene.view.turns[-1].outcome == gift


async def test_the_bar_shows_each_seats_chance():
    record = game_until(moments.picking)
    async with opened(saved(record), (120, 40), chances=True) as you:
        await you.until(f"R {chances.chances(record.position)[0]:.0%}")
        await you.until(lambda: you.scene.view.helped)


async def test_a_replay_steps_jumps_plays_and_tries_again_with_new_dice(home, monkeypatch):
    monkeypatch.setattr("ddd_tui.pages.board.replay.TURN_SECONDS", 0.01)
    record = game_until(moments.won)
    (home / "games").mkdir(parents=True)
    (home / "games" / "old.ddd").write_text(write_record(record))
    async with opened() as you:
        await you.choose("past")
        await you.until("you won")
        await you.press("enter", "enter")
        await you.until(lambda: you.scene.view.position == record.position)
        await you.press("home", "down", "down", "right", "right", "left")
        await you.until(lambda: you.scene.view.position == record.until(13).position)
        await you.press("t")
        await you.until(lambda: you.at == "table")
        await you.rest()
        again = newest(home)
        assert again.until(13).steps == record.until(13).steps
        assert (again.seed.first_turn, len(you.app.navigator.pages)) == (14, 2)
        assert again.seed.secret != record.seed.secret
    assert (home / "games" / "old.ddd").read_text() == write_record(record)


async def test_real_dice_are_typed_in_and_a_mistyped_roll_is_taken_back(home):
    config = replace(simple_config(Translator()), real_dice=True)
    async with opened(config) as you:
        await you.play("3", "enter", "4", "enter", "6", "enter")
        assert str(newest(home).steps[1]) == "R3 @4"
        await you.play("u")
        await you.until(lambda: you.scene.view.position.turns == 1)
        assert isinstance(you.scene.cursor, Typing)
        await you.play("5", "enter")
        record = newest(home)
        assert str(record.steps[-1]) == "B5 @1"
        assert (record.seed, record.extra("helped")) == (None, None)


async def test_the_bell_rings_when_the_turn_comes_back(monkeypatch):
    async with opened(simple_config(Translator(), players=3), bell=True) as you:
        await you.rest()
        monkeypatch.setattr(you.app, "bell", bell := Mock())
        turns = you.scene.view.position.turns
        while you.scene.view.position.turns == turns:
            bell.assert_not_called()
            await you.play("down", "enter")
        bell.assert_called_once()
