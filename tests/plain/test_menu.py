"""The menu in lines of text, at home."""

import re

from tests.support.program import run


def number_of(label, out):
    return re.findall(rf"^(\d+)\. {label}", out, re.MULTILINE)[-1]


def walk(*labels):
    """Choose these entries one after another, and give all that was told."""
    typed = ""
    for label in labels:
        typed += number_of(label, run("--plain", typed=typed.encode()).out) + "\n"
    ran = run("--plain", typed=typed.encode())
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def test_a_game_is_begun_from_it_and_is_then_offered_again(no_workers):
    assert "Type a number from 1 to" in walk("Quick game").rpartition("Your roll")[2]
    assert "Your roll" in walk("Continue")


def test_a_setting_is_changed_in_it_and_kept(home):
    walk("Settings", "Language", "Magyar")
    assert "Gyors játék" in run("--plain").out


def test_a_games_rolls_are_a_word_away():
    told = run("play", "--plain", typed=b"rolls\n").out
    assert "Type a number" in told.partition("rolled the numbers")[2]
