import os
import signal
import sys

import pytest

from ddd_tui.storage.files import load_record
from tests.support.games import HEADER, short_game
from tests.support.program import read_to_prompt, run, started

PLAY = ("play", "--plain", "--seed", "a", "--length", 6)
ONES = b"1\n" * 500


def saves(home):
    return [load_record(path, check_seed=True) for path in (home / "games").glob("*.ddd")]


@pytest.mark.parametrize("flags", [(), ("--humans", 0), ("--players", 4, "--colours", 5)])
def test_answering_one_plays_exactly_one_whole_game(home, flags):
    status, out, err = run(*PLAY, *flags, typed=ONES)
    assert (status, err, out.count("The game is over.")) == (0, "", 1)
    assert "\x1b" not in out
    assert [save.position.finished for save in saves(home)] == [True]


def test_the_end_of_input_leaves_a_game_that_resume_finishes(home):
    assert run(*PLAY, typed=b"1\n\xff\xfe\n").status == 0
    assert [save.position.finished for save in saves(home)] == [False]
    assert run("resume", "--plain", typed=ONES).status == 0
    assert [save.position.finished for save in saves(home)] == [True]


def test_after_a_kill_resume_has_the_same_position_and_the_same_roll():
    with started(*PLAY) as process:
        read_to_prompt(process)
        print(1, file=process.stdin, flush=True)
        lines = read_to_prompt(process)
        process.kill()
    question = "\n".join(lines[lines.index("") :])
    assert "Your roll is" in question
    assert question in run("resume", "--plain").out


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_cleanly_while_the_input_is_still_open(home):
    with started(*PLAY) as process:
        read_to_prompt(process)
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=20), process.stderr.read()) == (130, "")
    assert len(saves(home)) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_read_line_by_line_until_ctrl_d():
    keyboard, terminal = os.openpty()
    with started(*PLAY, stdin=terminal) as process:
        read_to_prompt(process)
        os.write(keyboard, b"1\n")
        assert read_to_prompt(process)[0].startswith("You rolled")
        os.write(keyboard, b"\x04")
        assert process.wait(timeout=20) == 0
    os.close(keyboard)
    os.close(terminal)


def test_a_game_goes_on_where_nothing_can_be_stored(home):
    home.touch()
    status, out, _ = run(*PLAY, typed=ONES)
    assert (status, out.count("not being saved"), out.count("The game is over.")) == (0, 1, 1)


def test_damaged_files_are_named_and_the_program_still_starts(home):
    run(*PLAY)
    damaged = [home / "settings.json", home / "games" / "torn.ddd"]
    for path in damaged:
        path.write_text("{")
    status, _, err = run("resume", "--plain")
    assert status == 0
    assert all(str(path) in err and path.read_text() == "{" for path in damaged)


def test_resume_warns_of_a_roll_that_is_not_the_seeds(tmp_path):
    (tmp_path / "game.ddd").write_text(short_game(12, header=f"{HEADER}seed: a\n"))
    status, _, err = run("resume", tmp_path / "game.ddd", "--plain")
    assert (status, err) == (0, "The roll in turn 1 does not follow from the record's seed.\n")
