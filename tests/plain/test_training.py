"""Puzzles, practice, the ladder and progress in lines of text, at home and over SSH."""

import json
from datetime import date

import pytest

from tests.support.program import run
from tests.support.server import new_key, server
from tests.training.test_grading import duel, library_of

DAY = ("--date", "2025-01-04")


@pytest.fixture(autouse=True)
def in_unicode(monkeypatch, no_workers):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


def best(*flags):
    puzzles = json.loads(run("puzzles", *flags, "--json").out)["puzzles"]
    return [f"{puzzle['best'][0]}\n" for puzzle in puzzles]


def told(*command, typed=()):
    ran = run(*command, "--plain", typed="".join(typed).encode())
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def test_the_printed_answers_score_five_over_two_sittings(home, monkeypatch):
    answers = best(*DAY)
    assert not home.exists()
    assert told("puzzles", *DAY, typed=answers[:2]).endswith("So far 2 right of 2.\n")
    out = told("puzzles", *DAY, typed=answers[2:])
    assert "Puzzle 2 of 5" not in out
    assert out.endswith("Derby 2025-01-04 🟩🟩🟩🟩🟩\n")
    monkeypatch.setenv("LC_ALL", "C")
    assert told("puzzles", *DAY, typed=["1\n"]).endswith("Derby 2025-01-04 +++++\n")


def test_nothing_but_a_legal_move_is_an_answer():
    out = told("puzzles", *DAY, typed=["\n", "99\n", "what\n", "hint\n", "R1 R1 @1\n", "board\n"])
    for words in ("no move number 99", '"what" is not a number', "one try, and no hint"):
        assert words in out
    assert "Puzzle 2" not in out
    assert out.endswith("Five puzzles, from easy to hard.\n")


def test_damaged_progress_is_named_before_the_first_puzzle(home):
    home.mkdir()
    (home / "progress.json").write_text('{"format": 1,}')
    out = told("puzzles", *DAY, typed=[])
    assert out.index("progress.json") < out.index("Puzzle 1")


def test_practice_says_whose_mistake_it_is_and_goes_on():
    library_of(duel(1))
    out = told("practice", typed=["1\n"] * 2)
    assert out.index("From your own game of") < out.index("Practice: your rating is 800")


def test_the_ladder_teaches_and_then_races():
    out = told("ladder", typed=["3\n", "1\n", "1\n", "2\n"])
    order = ("6. Kincsem.", "Keep two of your own", "with a chance of", "secret seed")
    assert [out.index(words) for words in order] == sorted(map(out.index, order))


def test_progress_counts_older_games_aloud():
    library_of(duel(1, "expert"), duel(2, "expert"))
    out = told("progress")
    for words in ("older games: 0 of 2", "Accuracy 100 (Flawless)", "Dobbin, 2 players: "):
        assert words in out
    assert "older games" not in told("progress")


async def test_a_server_plays_them_in_lines_or_on_the_board_and_prints_the_result(tmp_path):
    key, line = new_key(), f"Derby {date.today()} 🟩🟩🟩🟩🟩"
    async with server(tmp_path) as callers:
        done = await callers.run("puzzles", key=key, typed="".join(best()))
        assert done.exit_status == 0
        assert done.stdout.endswith(f"Solved on this server: anna 5/5.\n{line}\n")
        assert "streak is 1 day" in (await callers.run("menu", key=key, typed="7\n4\n")).stdout
        client = await callers.open(key=key, command="puzzles", then="You solved 5 of 5")
        client.type("\x03")
        await client.until_sent(f"\x1b[?25h{line}\r\n")
