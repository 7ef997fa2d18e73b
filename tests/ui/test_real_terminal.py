"""The installed program in a pseudo-terminal: its own driver, real bytes, real signals."""

import os
import re
import shlex
import shutil
import signal
import sys
import time

import pytest

termios = pytest.importorskip("termios", reason="needs a POSIX terminal")

from tests.support.program import run  # noqa: E402
from tests.support.pseudo_terminal import in_a_terminal  # noqa: E402

PROGRAM = [sys.executable, "-m", "ddd_tui"]
GAME = [*PROGRAM, "play", "--length", "4", "--seed", "7"]


@pytest.fixture(autouse=True)
def _without_animation(home):
    home.mkdir()
    (home / "settings.json").write_text('{"format": 1, "speed": "off", "welcomed": true}')


def assert_restored(terminal):
    for on, off in [(b"1049h", b"1049l"), (b"25l", b"25h"), (b"1003h", b"1003l")]:
        assert terminal.output.rfind(b"\x1b[?" + off) > terminal.output.rfind(b"\x1b[?" + on) >= 0
    assert termios.tcgetattr(terminal.slave)[3] & termios.ECHO


def test_a_whole_game_with_stray_bytes_among_the_keys(home):
    with in_a_terminal(GAME) as terminal:
        while terminal.until("Rematch", " enter ") != "Rematch":
            terminal.type(b"\xff\xfe\x1b[99999999u")
            terminal.read(0.02)
            terminal.type(b"\r")
            while terminal.read(0.12):
                pass
        terminal.type(b"\x03")
        assert terminal.ended() == 0
        assert_restored(terminal)
    assert any("result:" in path.read_text() for path in home.glob("games/*.ddd"))


def test_the_app_draws_on_standard_output_while_standard_error_goes_to_a_file(tmp_path):
    log = tmp_path / "log"
    with in_a_terminal(["sh", "-c", 'exec "$@" 2>"$0"', log, *PROGRAM]) as terminal:
        assert terminal.until("Quick game")
    assert log.read_text() == ""


def test_a_lone_escape_is_a_key():
    with in_a_terminal(GAME) as terminal:
        terminal.until("POOL")
        terminal.type(b"\x1b")
        assert terminal.until("Continue")


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [(b"pv", "No games yet"), (b"n\x1b[B\x1b[C\x1b[A\r", "Clover"), (b"r\x1bg", "POOL")],
)
def test_keys_in_one_write_are_obeyed_in_order(keys, wanted):
    with in_a_terminal(PROGRAM) as terminal:
        terminal.until("Quick game")
        terminal.type(keys)
        assert terminal.until(wanted)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_the_terminal_as_it_was(stop):
    with in_a_terminal(PROGRAM) as terminal:
        terminal.until("Quick game")
        terminal.process.send_signal(stop)
        assert terminal.ended() == 0
        assert_restored(terminal)


def test_a_crash_leaves_the_terminal_as_it_was_and_one_message(home):
    broken = (
        "import sys, ddd_tui.cli, ddd_tui.pages.rules as rules;"
        "rules.RulesPage.view = lambda self: 1 / 0;"
        "sys.exit(ddd_tui.cli.main())"
    )
    with in_a_terminal([sys.executable, "-c", broken]) as terminal:
        terminal.until("Quick game")
        terminal.type(b"?")
        assert terminal.ended() == 1
        assert_restored(terminal)
    assert b"Traceback" not in terminal.output
    assert b"crash.txt" in terminal.output
    assert "ZeroDivisionError" in (home / "crash.txt").read_text()


def test_switching_the_mouse_off_gives_it_back_to_the_terminal():
    with in_a_terminal(PROGRAM) as terminal:
        terminal.until("Quick game")
        terminal.type(b"s\x1b[A\x1b[A\r")
        # The group's description names the mouse too, before Enter has opened the group.
        while not re.search(r"Mouse\W+On", terminal.text):
            assert terminal.read(30)
        row = next(y for y, line in enumerate(terminal.screen.display, 1) if "Mouse" in line)
        terminal.type(b"\x1b[<0;20;%dM\x1b[<0;20;%dm" % (row, row))
        while not re.search("Mouse +◀ +Off", terminal.text):
            assert terminal.read(30)
        assert terminal.output.rfind(b"\x1b[?1003l") > terminal.output.rfind(b"\x1b[?1003h")


@pytest.mark.parametrize(
    ("environment", "wanted", "unwanted"),
    [
        ({"COLORTERM": "truecolor"}, rb"48;2;", rb"48;5;"),
        ({}, rb"48;5;", rb"48;2;"),
        ({"TERM": "xterm"}, rb"[\[;]41m", rb"48;[25];"),
        ({"NO_COLOR": "1"}, rb"[\[;]7m", rb"[\[;](3[0-8]|4[0-8]|9[0-7]|10[0-7])[;m](?![0-9]+H)"),
        ({"LANG": "C"}, rb"POOL", rb"[\x80-\xff]"),
    ],
)
def test_only_what_the_terminal_can_show_is_sent(environment, wanted, unwanted):
    with in_a_terminal(GAME, **environment) as terminal:
        terminal.until(" enter ")
        assert re.search(wanted, terminal.output)
        assert not re.search(unwanted, terminal.output)


def test_without_a_terminal_the_way_out_is_named():
    ran = run()
    assert (ran.status, ran.out) == (1, "")
    assert "--plain" in ran.err


def test_the_keyboard_outlives_an_unended_paste_and_is_not_put_in_kittys_mode():
    with in_a_terminal(PROGRAM) as terminal:
        terminal.until("Quick game")
        terminal.type(b"\x1b[?1;2c\x1b[200~g")
        time.sleep(0.8)
        terminal.type(b"S")
        assert terminal.until("Animation")
        assert not re.search(rb"\x1b\[>[0-9]*u", terminal.output)


def test_the_window_counts_and_not_the_size_that_is_exported():
    with in_a_terminal(PROGRAM, COLUMNS="130", LINES="42") as terminal:
        terminal.until("Quick game")
        termios.tcsetwinsize(terminal.slave, (20, 60))
        terminal.process.send_signal(signal.SIGWINCH)
        assert terminal.until("60×20")


@pytest.mark.parametrize("command", [PROGRAM, GAME])
def test_a_dumb_terminal_gets_the_line_mode(command):
    with in_a_terminal(command, TERM="dumb") as terminal:
        terminal.until("Type a number")
        assert b"\x1b" not in terminal.output


def test_ctrl_l_paints_the_screen_again():
    with in_a_terminal(GAME) as terminal:
        terminal.until("u undo")
        terminal.screen.reset()
        terminal.type(b"\x0c")
        assert terminal.until("FINISH")


def test_the_signals_that_timeout_sends_leave_the_terminal_as_it_was():
    with in_a_terminal(PROGRAM) as terminal:
        terminal.until("Quick game")
        terminal.process.send_signal(signal.SIGTERM)
        terminal.process.send_signal(signal.SIGCONT)
        assert terminal.ended() == 0
        assert_restored(terminal)


@pytest.mark.skipif(not (shutil.which("bash") and shutil.which("setsid")), reason="needs a shell")
def test_a_shell_can_stop_the_game_and_bring_it_back():
    shell = ["setsid", "--ctty", "--wait", "bash", "--norc", "+o", "history", "-i"]
    with in_a_terminal(shell) as terminal:

        def type_for(keys, wanted):
            terminal.screen.reset()
            terminal.type(keys.encode())
            terminal.until(wanted)

        type_for(f"{shlex.join(PROGRAM)}\r", "Quick game")
        type_for("\x1a", "Stopped")
        assert terminal.output.rfind(b"?1049l") > terminal.output.rfind(b"?1049h")
        type_for("bg; sleep 0.1; fg\r", "Quick game")
        os.killpg(os.tcgetpgrp(terminal.master), signal.SIGSTOP)
        type_for("", "Stopped")
        type_for("fg; exit\r", "Quick game")
        terminal.type(b"\x03")
        assert terminal.ended() == 0
        assert_restored(terminal)
