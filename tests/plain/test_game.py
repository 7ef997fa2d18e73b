import re
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from ddd_tui.bots.computer import Computer
from ddd_tui.bots.workers import Workers
from ddd_tui.bus.link import Link, Role, replied
from ddd_tui.bus.problems import LATE, ProblemError
from ddd_tui.client.games import HomeGames
from ddd_tui.config.settings import Settings
from ddd_tui.config.setup import continued
from ddd_tui.engine import Seating
from ddd_tui.engine.forfeits import forfeits
from ddd_tui.pages.navigator import Navigator
from ddd_tui.pages.page import Open
from ddd_tui.pages.user import User
from ddd_tui.plain.dialogue import Dialogue
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.table.runner import run_table
from ddd_tui.table.study import StudyTables
from ddd_tui.table.table import Table
from tests.support import moments
from tests.support.coach import direct_coach
from tests.support.games import HEADER, SEATINGS, opening, short_record
from tests.support.moments import game_until
from tests.support.pages import Script, saved
from tests.support.tables import MemoryJournal, running

ALWAYS_ONE = ["1"] * 500
PICK = short_record(12)


async def play(record, *answers, journal=None, aids=True, coach=None, link=None, script=None):
    """What was heard, and the record at the end."""
    table, script = Table(continued(record), journal, aids=aids), script or Script(answers)
    people = {seat for seat, player in enumerate(record.players) if player.human}
    starter = SimpleNamespace(resume=AsyncMock(return_value=link or table.join(people, host=True)))
    coach = coach or SimpleNamespace(review=AsyncMock(side_effect=ProblemError("lobby.no_coach")))
    library, games = HomeLibrary(Folders.of_user()), HomeGames(starter)
    user = User(library, StudyTables(), coach, games, Settings(), "en")
    async with running(run_table(table, Computer(Workers()).decide)), Navigator(user) as navigator:
        await Dialogue(navigator, script).run(
            navigator.start(Open("/table", saved(record)), alone=True)
        )
    return [line for line in script.heard if "coach is silent" not in line], table.record


@pytest.mark.parametrize("seating", SEATINGS)
async def test_several_people_play_a_whole_game_by_name(seating):
    heard, record = await play(opening(seating), *ALWAYS_ONE)
    assert record.position.finished
    assert heard.count("The game is over.") == 1
    assert any(line.startswith("Seat 1, your") for line in heard)
    assert all(line.isprintable() for line in heard)


async def test_no_line_is_lost_however_far_the_bots_run_ahead():
    bots_only = opening(length=24, kind="random")
    heard, record = await play(bots_only)
    assert sum(" rolled " in line or " starts " in line for line in heard) == record.position.turns


async def test_the_board_and_the_pool_are_told_before_a_choice():
    heard, _ = await play(PICK)
    assert heard[heard.index("") + 1 :][:12] == [
        "Lane 1 shows red 2, with red behind and 1 to go.",
        "Lane 2 shows blue 2, with 2 to go.",
        "Lane 3 shows green 3, with green behind and 1 to go.",
        "Lane 4 shows yellow 4, with yellow behind and 1 to go.",
        "Lane 5 shows purple 5, with 2 to go.",
        "Lane 6 shows orange 5, with 2 to go.",
        "The pool has 9 dice.",
        "You have 1 red, 1 green, 2 purple.",
        "Bot has 2 blue, 1 yellow, 2 orange.",
        "Your turn: take any two dice.",
        "1. RB: Take red and blue.",
        "2. RG: Take red and green.",
    ]
    assert heard[-1].startswith("The game is saved.")


async def test_a_move_that_brings_a_rival_home_is_not_listed_first():
    heard, _ = await play(short_record(12, "R: R2 B6 ?"))
    assert heard[-4].startswith("1. R2 B6 @2: Play on lane 2. Blue leads, 1 to go.")
    assert heard[-3].startswith("2. R2 B6 @1: Play on lane 1. Blue comes home: Bot wins!")


@pytest.mark.parametrize("answer", ["2", " 2. ", "RG", "gr"])
async def test_a_move_is_given_by_number_or_as_written(answer):
    _, record = await play(PICK, answer)
    assert str(record.steps[len(PICK.steps)]) == "RG"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("RR", "That cannot be played: the pool has only one red die."),
        ("0", "There is no move number 0."),
        ("99", "There is no move number 99."),
        ("²", '"²" is not a number or a move. A move looks like RB.'),
        ("R6 B6 ?", '"R6 B6 ?" is not a number or a move. A move looks like RB.'),
        ("undo", "There is nothing to take back."),
    ],
)
async def test_a_wrong_answer_gets_its_reason_and_the_question_again(answer, reason):
    heard, record = await play(PICK, answer)
    assert (heard[-3], heard[-2]) == (reason, heard[-4])
    assert record.steps == PICK.steps


async def test_words_explain_and_quit_without_making_a_move():
    heard, record = await play(PICK, "", "HELP", "rules", "board", "quit", "1")
    assert "Type undo to take back your last decision." in heard
    assert "If you can place the dice, you must. If you cannot, you pass." in heard
    assert heard.count("The pool has 9 dice.") == 2
    assert record.steps == PICK.steps


async def test_undo_is_not_offered_at_a_table_without_aids():
    heard, _ = await play(PICK, "help", aids=False)
    assert not any("undo" in line for line in heard)


async def test_undo_asks_the_last_question_again():
    first, _ = await play(opening(length=12))
    heard, _ = await play(opening(length=12), "1", "undo")
    assert heard[heard.index("That is taken back.") + 1 :] == first[first.index("") :]


async def test_a_resumed_match_tells_its_score():
    heard, _ = await play(PICK.with_extra("match", "to 3, score 1-2"))
    assert {"You have 1 win.", "Bot has 2 wins.", "The game goes on after 12 turns."} < set(heard)


async def test_a_resumed_game_tells_an_earlier_forfeit_once():
    _, record = await play(opening(Seating.standard(3), length=12), *ALWAYS_ONE[:6])
    heard, _ = await play(record.with_extra("forfeit", "2 after 1, resigned"))
    assert heard.count("Seat 2 forfeited.") == 1


async def test_a_finished_record_tells_its_result_and_asks_nothing():
    heard, _ = await play(short_record(15).with_extra("match", "to 2, score 1-0"))
    assert heard[heard.index("The game is over.") + 1 :] == [
        "Red is first (Anna).",
        "Blue is second (Bot).",
        "Red is third (Anna).",
        "You win!",
        "You have 2 wins.",
        "Bot has 0 wins.",
        "You win the match!",
    ]


async def test_a_game_that_cannot_be_saved_says_so_once():
    heard, _ = await play(opening(length=12), "1", "1", journal=MemoryJournal("cause.full"))
    assert sum("the disk is full" in line for line in heard) == 1
    assert "have not been saved" in heard[-1]


async def test_real_dice_are_asked_for():
    real = short_record(4, header=f"{HEADER}dice: real\n")
    heard, record = await play(real, "7", "5 5", "5", "P5 @6", "1", "undo", "3", "6, 6")
    assert "That cannot be played: a die shows 1 to 6, not 7." in heard
    assert '"5 5" is not a roll. Type one number, such as 4.' in heard
    assert [str(step) for step in record.steps[9::2]] == ["P5 @6", "O3 @5", "R6 R6 pass"]


async def test_only_the_start_of_a_long_name_is_told():
    players = tuple(player._replace(name="x" * 900_000) for player in PICK.players)
    heard, _ = await play(replace(PICK, players=players), "board", "1", "1")
    assert 40 < max(map(len, heard)) < 300


async def test_resigning_forfeits_the_seat_and_the_computer_finishes_the_game():
    heard, record = await play(PICK, "help", "resign")
    assert "Type resign to give up the game. It counts as lost." in heard
    assert (record.position.finished, forfeits(record)) == (True, {0})
    assert heard[-1].endswith("Bot wins!")


async def test_with_real_dice_resigning_is_neither_offered_nor_possible():
    heard, record = await play(short_record(4, header=f"{HEADER}dice: real\n"), "help", "resign")
    assert [line[:17] for line in heard if "resign" in line] == ["You cannot resign"]
    assert not forfeits(record)


async def test_with_real_dice_a_move_says_what_leads_and_what_goes_back():
    real = replace(game_until(lambda position: position.round == 2), seed=None)
    number = next(lane.front.number for lane in real.position.lanes if lane.front)
    heard, _ = await play(real.with_extra("dice", "real"), f"{number} {number}", "1")
    told = " ".join(heard)
    assert f"Roll two {real.position.colour.name.lower()} dice" in told
    assert re.search(
        rf"leads with a {number}\. The \w+ die returns to the pool\.\n", "\n".join(heard)
    )


async def test_a_duels_pick_can_be_given_in_words():
    record = moments.game_until(lambda p: moments.picking(p) and len(set(p.pool)) == 6)
    own = set(record.seating.seats[0])
    for word, count in (("mine", 2), ("One each", 1), ("theirs", 0)):
        heard, played = await play(record, word)
        assert any(line.startswith("Or type theirs for two of theirs") for line in heard)
        assert sum(colour in own for colour in played.steps[len(record.steps)].colours) == count


async def test_a_word_skips_to_the_podium_once_there_is_a_winner_and_the_play_is_judged():
    record = moments.game_until(moments.about_to_win)
    heard, played = await play(record, "podium", "1", "podium", coach=direct_coach())
    assert sum(line.startswith("Only a player can skip") for line in heard) == 1
    assert played.position.finished
    end = heard.index("The game is over.")
    assert heard[end - 2].startswith("Type a number")
    assert any(line.startswith("You won") and "dice" in line for line in heard[end:])


async def test_a_move_that_is_late_says_so():
    table, script = Table(continued(PICK)), Script(["1", "quit"])
    link = Link(Role(frozenset({0}), host=True), lambda _: replied(LATE))
    async with running(table.run()):
        link.put(await anext(table.join({0})))
    heard, _ = await play(PICK, link=link, script=script)
    assert sum("moved on" in line for line in heard) == 1
