"""The analysis board, its table of rolls, setting up, and rated practice."""

from datetime import date, timedelta

import pytest

from ai.accuracy import MistakeKind
from ai.hints import rated
from ddd_tui.bus.progress import Missed, PracticeLevel, Progress
from ddd_tui.engine import Die, Roll, read_position, write_position
from ddd_tui.engine.seating import SHAPES
from ddd_tui.pages.blocks.analysis import RollGrid
from ddd_tui.pages.blocks.common import Choices
from ddd_tui.pages.page import Open
from tests.support import moments
from tests.support.lobby import lobby_in
from tests.support.moments import HARD_PLACEMENT
from tests.support.pages import at_home, on_server, saved

pytestmark = pytest.mark.usefixtures("no_workers")
ANALYSIS = Open(f"/position/{HARD_PLACEMENT}")


async def play_row(you, index=0):
    await you.do("move", move=you.board.asked.rows[index].outcome.move)


async def test_any_move_and_roll_is_played_for_either_side_and_taken_back():
    async with at_home(ANALYSIS) as you:
        assert [row.chance for row in you.board.asked.rows] == ["50.7%", "41.6%"]
        await play_row(you, 1)
        assert you.address == f"/position/{write_position(you.game.position)}"
        assert "Player 2's chance of winning" in you.text
        await play_row(you)
        await you.do("choose_roll")
        roll = Roll(tuple(Die(colour, 4) for colour in you.game.position.hand))
        await you.do("move", move=roll)
        assert you.board.asked.rows[0].chance == "100.0%"
        await you.do("step_back")
        await you.do("step_on")
        assert you.game.position.roll == roll.dice
        await you.do("step_back")
        await you.do("fall")
        for _ in range(3):
            await you.do("step_back")
        assert you.view.offer("copy_id").copies == HARD_PLACEMENT
        assert you.view.offer("step_back") is you.view.offer("play_from") is None


async def test_a_line_is_played_to_the_end_of_the_game():
    async with at_home(ANALYSIS) as you:
        while not you.game.position.finished:
            await (play_row(you) if you.view.offer("move") else you.do("fall"))
        assert "the game is over" in you.text
        await you.do("step_back")
        assert "chance of the next place (an estimate)" in you.text


async def test_two_moves_are_compared_roll_by_roll_and_a_roll_leads_on():
    async with at_home(ANALYSIS) as you:
        await you.do("table", "G1 O4 @2")
        grid = you.view.block(RollGrid)
        assert grid.about.startswith("Lane 3 is better on 11 rolls, and worse on 25.")
        assert [cell.shade == 2 for cell in grid.cells] == [
            4 in (die.number for die in cell.dice) for cell in grid.cells
        ]
        await you.set("other", "No other")
        await you.set("shown", "Lane 2 · 41.6%")
        assert you.view.block(RollGrid).groups[-1] == "11 rolls (any 4): Blue is home, 0%."
        await you.do("roll", "3")
        assert (len(you.stack), {die.number for die in you.game.position.roll}) == (2, {1, 4})


@pytest.mark.parametrize("players", [2, 5])
async def test_it_opens_from_every_turn_of_a_replay_and_leads_to_a_helped_game(players):
    record = moments.game_until(moments.won, players=players, length=6)
    async with at_home(Open("/game", saved(record))) as you:
        await you.until(lambda: you.board)
        for turns in (*range(14), record.position.turns):
            await you.do("seek", str(turns))
            await you.do("analyse")
            assert you.game.position.turns - turns in (0, 1)  # the neutral colour's is passed
            await you.back()
        await you.do("seek", "0")
        await you.do("analyse")
        while you.game.position.round < 3 or not you.game.position.roll:
            await you.do("step_on")
        assert any(row.played for row in you.board.asked.rows)
        position = you.game.position
        await you.do("step_back")
        await you.do("step_back")
        await you.do("play_from")
        await you.until(lambda: you.address == "/table" and you.board)
        assert (you.game.helped, you.game.position.turns >= position.turns) == (True, True)


async def test_a_puzzle_leads_to_it_only_once_it_is_answered():
    async with at_home(Open("/ladder/2/try")) as you:
        await you.asked()
        assert you.view.offer("analyse") is you.view.offer("table") is None
        position = you.game.position
        await you.move()
        await you.do("analyse")
        assert you.address == f"/position/{write_position(position)}"


@pytest.mark.parametrize(
    ("id_", "words"),
    [
        ("nonsense", "is not a position's ID"),
        (HARD_PLACEMENT.replace("4Y2", "5Y2"), "In its lanes: the front die of lane 1"),
        ("RBGYPO.010101.12.x-x-x-0R1-0B1-0G1.RBG.R", "the game is over"),
    ],
)
async def test_a_position_that_cannot_be_analysed_says_why(id_, words):
    async with at_home(Open(f"/position/{id_}")) as you:
        assert (you.address, words in you.notice) == ("/", True)


async def test_a_position_is_set_up_and_says_when_it_cannot_be():
    async with at_home(Open("/position")) as you:
        await you.do("1")
        await you.set("space", "Closed or unused")
        assert "each place closes one lane" in you.view.block(Choices).warning
        await you.do("next")
        await you.set("space", "On the start")
        await you.set("front:colour", "Purple")
        await you.set("front:number", "5")
        await you.back()
        await you.do("go")
        assert "each place closes one lane" in you.notice
        await you.set("place:0", "Green")
        await you.set("turn", "Blue · Player 2")
        await you.set("rolled:0", "Blue")
        await you.set("number:1", "6")
        await you.set("length", "14 spaces")
        await you.set("order:0", "Blue")
        await you.do("go")
        assert you.address == "/position/BRGYPO.010101.14.x-2B1P5-8P4O4-4G6Y3-10O1R6-6B5P2.G.R.R6B1"


async def test_every_seating_can_be_set_up():
    async with at_home(Open("/setup")) as you:
        for index, (players, colours) in enumerate(SHAPES):
            await you.do("shape", str(index))
            await you.set("order:0", "Orange")
            await you.do("go")
            seating = you.game.position.seating
            assert (seating.players, len(seating.order)) == (players, colours)
            await you.back()


async def test_it_is_not_offered_to_somebody_in_a_rated_game(tmp_path):
    async with lobby_in(tmp_path) as lobby:
        await lobby.table(*await lobby.members("anna", "bob"), rated=True)
        async with on_server(lobby, await lobby.member("anna"), Open("/")) as you:
            assert "setup" not in you.items
            await you.navigator.retrace(["/", "/setup"])
            assert (you.address, bool(you.notice)) == ("/", True)


async def answer(you, *, right):
    await you.asked()
    position = you.game.position
    await you.move(rated(position)[0 if right else -1].move)
    heading = you.board.heading[0].text
    await you.do("next")
    return write_position(position), heading


async def test_a_rating_begins_from_the_old_level_and_follows_the_answers():
    async with at_home() as you:
        await you.user.library.add_progress(Progress(practice=PracticeLevel(9, 3.0)))
        await you.open("/practice/opening")
        await you.until("your rating is 1300")
        assert "(+" in (await answer(you, right=True))[1]
        for _ in range(3):
            assert "(-" in (await answer(you, right=False))[1]
        progress = await you.user.library.progress()
        assert progress.kinds == {MistakeKind.OPENING: (4, 1)}
        assert [(each.answered, each.rating < 1300) for each in progress.ratings] == [(4, True)]
        await you.open("/progress")
        await you.until("Weakest: when to open the finish (1 of 4 right)")
        await you.do("kinds")
        assert you.focus == "opening"


async def test_a_missed_position_comes_back_the_next_day_and_after_a_week(monkeypatch):
    class Clock(date):
        days = 0

        @classmethod
        def today(cls):
            return date(2026, 3, 1) + timedelta(cls.days)

    monkeypatch.setattr("ddd_tui.training.practice.date", Clock)
    async with at_home(Open("/practice")) as you:
        missed, _ = await answer(you, right=False)
        came_back = []
        for Clock.days in (0, 1, 1, 2, 6, 9, 9, 30):
            await you.back()
            await you.open("/practice")
            came_back.append((await answer(you, right=True))[0] == missed)
        assert came_back == [False, True, False, False, False, True, False, False]
        assert (await you.user.library.progress()).missed == {}


async def test_a_missed_position_that_was_edited_is_passed_over():
    async with at_home() as you:
        long_ago = Missed(date(2020, 1, 1), date(2020, 1, 1))
        news = Progress(missed={"nonsense": long_ago, HARD_PLACEMENT: long_ago})
        await you.user.library.add_progress(news)
        await you.open("/practice")
        await you.asked()
        assert you.game.position == read_position(HARD_PLACEMENT)


async def test_menus_offer_the_horses_and_a_level_from_the_settings_still_plays():
    horses = ("Dobbin", "Dasher", "Prudence", "Drover", "Abacus", "Kincsem")
    async with at_home(Open("/new")) as you:
        assert you.items["seat:1"].options == ("Human", *horses)
    async with at_home(Open("/settings"), level="beginner") as you:
        assert you.items["level"].options == (*horses, "Beginner")
        await you.back()
        await you.do("quick")
        await you.asked()
        assert you.game.players[1].kind == "beginner"
