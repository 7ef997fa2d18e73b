"""The line mode at home, in a real pseudo-terminal."""

import signal
import sys
import time

import pytest

termios = pytest.importorskip("termios")

from tests.support.pseudo_terminal import in_a_terminal  # noqa: E402

PLAY = [sys.executable, "-m", "ddd_tui", "play", "--plain", "--seed", "3"]


def until_editing(terminal):
    terminal.until("or help.")
    deadline = time.monotonic() + 30
    while termios.tcgetattr(terminal.slave)[3] & termios.ICANON:
        assert time.monotonic() < deadline
        terminal.read(0.01)


def test_a_line_is_edited_with_the_arrow_keys_and_output_wraps_between_words():
    with in_a_terminal(PLAY, size=(70, 40)) as terminal:
        until_editing(terminal)
        terminal.type(b"hep\x1b[Dl\r")
        terminal.until("Type quit to leave")
        assert max(map(len, terminal.output.decode().splitlines())) <= 70


def test_a_number_typed_before_its_question_is_not_played_but_quit_is_obeyed(home):
    with in_a_terminal(PLAY, size=(100, 80)) as terminal:
        until_editing(terminal)
        terminal.type(b"1\r2\rquit\r")
        assert terminal.ended() == 0
        assert '"2" was not played' in terminal.text
        assert terminal.text.count("You rolled") == 1


def test_an_interrupt_leaves_the_terminal_as_it_was():
    with in_a_terminal(PLAY) as terminal:
        until_editing(terminal)
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.ended() == 130
        usual = termios.ICANON | termios.ECHO
        assert termios.tcgetattr(terminal.slave)[3] & usual == usual
