from pathlib import Path

import pytest

from ddd_tui import __version__
from ddd_tui.cli.program import COMMANDS
from tests.support.games import SHORT_GAME
from tests.support.program import run, started


@pytest.fixture
def record(tmp_path):
    (tmp_path / "game.ddd").write_text(SHORT_GAME)
    return tmp_path / "game.ddd"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    assert run(command, "--help").out.startswith(f"usage: ddd-tui {command}")


def test_the_version_is_shown():
    assert run("--version") == (0, f"ddd-tui {__version__}\n", "")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("play --length 5", 2, "--length"),
        ("play --colours 5", 2, "five colours need 4 or 5 players"),
        ("play --humans 3", 2, "raise --players"),
        ("play --seed a:b", 2, "a seed is"),
        ("arena --bots random", 2, "2 to 6 bots"),
        ("arena --bots random,wizard", 2, '"wizard" is not a bot'),
        ("arena --bots random,exec:", 2, "is empty"),
        ("arena --bots random,exec:'a", 2, "quote open"),
        ("arena --bots random,random --colours 5", 2, "five colours"),
        ("arena --bots random,random --games 0", 2, "whole number from 1"),
        ("arena --bots random,random --jobs many", 2, "whole number from 1"),
        ("play", 1, "--plain"),
        ("resume --plain", 1, "no unfinished game"),
        ("check absent.ddd", 1, "no such file"),
        ("check .", 1, "it is a folder"),
    ],
)
def test_bad_input_gets_one_message_and_its_status(line, status, words):
    ran = run(*line.split())
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err.splitlines()[-1]


@pytest.mark.parametrize("checking", [False, True])
def test_help_and_check_import_neither_textual_nor_numpy(checking, record, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    with started(*(("check", record) if checking else ("--help",))) as process:
        imported = set(process.communicate()[1].split())
    assert process.returncode == 0
    assert "ddd_tui.cli" in imported
    assert not imported & {"textual", "numpy"}


def test_a_reader_that_has_gone_is_no_error():
    with started("play", "--plain", "--humans", 0) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_that_cannot_be_written_gets_one_message(record):
    with Path("/dev/full").open("w") as full, started("check", record, stdout=full) as process:
        assert process.communicate()[1] == "The command could not go on: the disk is full.\n"
    assert process.returncode == 1
