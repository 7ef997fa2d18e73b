"""Today's five, practice, the ladder and progress, on the screen."""

from datetime import date

import pytest

from ddd_tui.bots import judging
from ddd_tui.engine import Take, legal_moves
from ddd_tui.pages.page import Open
from ddd_tui.pages.view import Action
from ddd_tui.training.daily import keys_of
from ddd_tui.ui.model.cursors import Asking, Ranked
from tests.support.screens import opened
from tests.training.test_grading import duel, library_of

pytestmark = pytest.mark.usefixtures("no_workers")


async def answer(you, move):
    """By colours or by pointing, and on to the verdict."""
    await you.rest()
    if isinstance(move, Take):
        await you.press(*map(str.lower, move.colours))
    else:
        choice = next(each for each in you.scene.view.choices if each.move == move)
        await you.press("down")
        await you.app.screen._steer(lambda cursor: cursor.point(choice, clicked=False))
    await you.press("enter")
    await you.until(lambda: isinstance(you.scene.cursor, Ranked))


async def test_the_five_are_answered_once_explained_copied_and_looked_back_at():
    puzzles = [judging.puzzle(key) for key in keys_of(date.today())]
    wrong = next(m for m in legal_moves(puzzles[2].record.position) if m not in puzzles[2].best)
    async with opened() as you:
        await you.press("d")
        for number, puzzle in enumerate(puzzles, start=1):
            await you.until(f"Puzzle {number} of 5")
            await answer(you, wrong if number == 3 else puzzle.best[0])
            assert ("Not the best" if number == 3 else "Right!") in you.text
            if number == 3:  # leaving and coming back gives no second try
                assert you.scene.cursor.rows[0].outcome.move in puzzle.best
                await you.press("escape")
                assert "So far 2 right of 3" in you.text
            await you.press("enter")
        await you.until("You solved 4 of 5. Your streak is 1 day.")
        line = f"Derby {date.today()} 🟩🟩🟥🟩🟩"
        assert you.app.clipboard == you.user.parting == line
        await you.click(Action("look", "3"))
        await you.until("Puzzle 3 of 5")
        assert you.scene.cursor.rows[1].outcome.move == wrong
        await you.press("escape", "escape")
        await you.until("Today's five 4/5")


async def test_enter_out_of_habit_answers_nothing_and_there_are_no_aids():
    async with opened(tutor=True, chances=True) as you:
        await you.press("d")
        asked = 0
        for _ in range(8):
            await you.play("enter")
            asked += isinstance(you.scene.cursor, Asking)
        await you.press("h", "u", "x")
        assert asked >= 2
        assert "%" not in you.text
        assert (await you.user.library.progress()).days == ()


async def test_one_click_does_not_spend_a_puzzles_try():
    async with opened(Open("/puzzles/2025-01-04/next")) as you:
        await you.rest()
        await you.click("Lane " if you.scene.view.position.roll else "One each")
        assert isinstance(you.scene.cursor, Asking)
        assert (await you.user.library.progress()).days == ()


async def test_the_ladder_shows_what_is_beaten_and_leads_through_a_lesson_to_a_duel():
    library_of(*(duel(seed, "expert") for seed in range(3)))
    async with opened() as you:
        await you.press("h")
        await you.until("beaten target 35")
        assert "100 100 100" in you.text
        assert "▶ 2 Dasher" in you.text
        await you.press("enter")
        assert "Spend their dice, and wait" in you.text
        await you.play("enter")
        await answer(you, you.scene.view.choices[0].move)
        await you.press("enter")
        await you.until("▶ Race Dasher")
        await you.play("enter")
        await you.until(lambda: you.at == "table" and you.scene)
        assert {player.kind for player in you.scene.view.players} == {"human", "ladder2"}
        await you.press("escape", "enter")
        assert "▶ Race Dasher" in you.text
        await you.press("escape", "escape")
        await you.until("The ladder Dasher")
