"""The tutorial, replays, puzzles, the ladder and progress."""

import asyncio
from dataclasses import replace
from datetime import date
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from ddd_tui.bus.progress import Progress, PuzzleAnswer, PuzzleDay
from ddd_tui.config.settings import Speed
from ddd_tui.engine import Colour, Player, Take, read_step
from ddd_tui.pages.blocks.game import Chart
from ddd_tui.pages.blocks.training import Day
from ddd_tui.pages.board.lessons import STEPS
from ddd_tui.pages.board.replay import second_try
from ddd_tui.pages.chart import turning_points
from ddd_tui.pages.page import Open
from tests.support import moments
from tests.support.lobby import lobby_in
from tests.support.moments import game_until
from tests.support.pages import at_home, on_server, saved
from tests.training.test_grading import duel, library_of

pytestmark = pytest.mark.usefixtures("no_workers")


@pytest.mark.parametrize("number", range(1, len(STEPS) + 1))
async def test_the_tutorial_opens_at_any_step_and_cannot_be_resigned(number):
    async with at_home(Open(f"/tutorial/{number}"), speed=Speed.NORMAL) as you:
        await you.asked()
        assert (you.board.lesson.step, you.address) == (STEPS[number - 1], f"/tutorial/{number}")
        assert not you.view.offer("resign")


def test_a_second_try_seats_you_and_gives_absent_people_to_the_computer():
    record = game_until(moments.picking)
    bots = replace(record, players=(Player("exec", "A"), Player("expert", "B")))
    people = replace(record, players=(Player("human", "A"), Player("human", "B")))
    assert [p.kind for p in second_try(bots, None).players] == ["human", "expert"]
    assert [p.kind for p in second_try(people, 1).players] == ["ladder5", "human"]


def test_turning_points_are_the_three_largest_swings_in_the_order_of_play():
    chances = (0.5, 0.55, 0.9, 0.75, 0.3, 0.31, 0.0)
    swinging = SimpleNamespace(chart=tuple((chance, 1 - chance) for chance in chances))
    assert [point[:2] for point in turning_points(swinging, None)] == [(2, 0), (4, 1), (6, 1)]
    assert turning_points(swinging, 0)[1] == (4, 0, 0.75, 0.3)


async def test_the_move_that_is_criticised_is_among_the_first_three_rows():
    record = game_until(lambda position: position.finished and position.turns > 50, player="random")
    async with at_home(Open("/game", saved(record))) as you:
        longest = 0
        for _ in range(25):
            await you.do("answer")
            rows = you.board.asked.rows
            longest = max(longest, len(rows))
            assert any(row.played for row in rows[:3])
        assert longest > 3


async def test_the_chart_over_a_replay_leads_back_to_it_at_the_mistake():
    async with at_home(Open("/game", saved(game_until(moments.won, player="random")))) as you:
        await you.do("chart")
        await you.loaded()
        mistake = you.view.block(Chart).mistakes[0]
        await you.do("mistake:0")
        assert (you.stack, you.game.position) == (["/", "/game"], mistake.position)
        await you.move(Take((Colour.RED,) * 3) if mistake.position.roll else read_step("R1 R1 @1"))
        assert you.notice.startswith("That cannot be played")


async def test_practice_begins_with_a_mistake_of_your_own():
    library_of(duel(1))
    async with at_home(Open("/practice")) as you:
        assert "From your own game of" in you.text
        await you.move()
        assert len((await you.user.library.progress()).practised) == 1


async def test_progress_grades_old_games_and_says_what_is_wrong_with_its_file(home):
    library_of(duel(1, "expert"), duel(2, "expert"))
    async with at_home(Open("/progress")) as you:
        await you.loaded()
        for words in (
            "Accuracy 100 (Flawless)",
            "over your last 2 unhelped games",
            "Dobbin, 2 players",
        ):
            assert words in you.text
        (home / "progress.json").write_text("{")
        await you.open("/progress")
        await you.until("cannot be used")


async def test_the_podium_of_a_beaten_horse_leads_to_the_next_ones_lesson():
    library_of(duel(1, "expert"), duel(2, "expert"))
    async with at_home(Open("/progress")) as you:
        await you.loaded()
        await you.open("/table", saved(duel(3, "expert")))
        await you.loaded()
        assert "Dasher" in you.items["horse"].label
        await you.do("horse")
        assert you.stack == ["/", "/ladder", "/ladder/2"]


async def test_a_day_that_has_passed_leads_to_the_new_one(monkeypatch):
    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.fromordinal(date.today().toordinal() + 1)

    monkeypatch.setattr("ddd_tui.runtime.timers.DATE_CHECK_SECONDS", 0.01)
    async with at_home(Open("/puzzles")) as you:
        assert "today" not in you.items
        you.navigator.changed.listener = changed = Mock()
        await asyncio.sleep(0)
        for module in ("runtime.timers", "pages.puzzles", "training.daily"):
            monkeypatch.setattr(f"ddd_tui.{module}.date", Tomorrow)
        await you.until(lambda: changed.called)
        await you.do("today")
        assert you.address == f"/puzzles/{Tomorrow.today()}/next"


async def test_a_server_shows_who_solved_how_many(tmp_path):
    async with lobby_in(tmp_path) as lobby:
        anna, bob = await lobby.members("anna", "bob")
        day = PuzzleDay(date.today(), (PuzzleAnswer("RR", True), PuzzleAnswer("RR", False)))
        await bob.add_progress(Progress(days=(day,)))
        async with on_server(lobby, anna, Open("/puzzles")) as you:
            assert you.view.block(Day).scores == "Solved on this server: bob 1/2."
