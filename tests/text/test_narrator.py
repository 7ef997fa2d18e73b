from dataclasses import replace

import pytest

from ddd_tui.engine import Player, Seating
from ddd_tui.table.game import Game
from ddd_tui.text import Translator
from ddd_tui.text.narrator import Narrator
from tests.support.boards import board
from tests.support.games import short_record


def narrator(record, *seats):
    return Narrator(Translator(), Game(record).view(), frozenset(seats))


def test_only_a_client_with_one_seat_is_called_you():
    verdicts = [narrator(short_record(13), *seats).verdict() for seats in ([0], [1], [0, 1])]
    assert verdicts == ["You win!", "Anna wins!", "Anna wins!"]


def test_a_forced_gift_is_explained():
    told = narrator(short_record(12, "R: R3 B6 @3"), 0)
    assert told.turn(told.view.turns[-1]).startswith("You had no choice: only the 3 matched")


def test_a_phantom_in_first_place_leaves_the_game_open():
    told = narrator(short_record(0))
    position = board(". . . . x", seating=Seating.standard(4), places="O")
    told.view = replace(told.view, position=position)
    assert told.name(5) == "Orange phantom"
    assert "still wins" in told.verdict()


@pytest.mark.parametrize(
    ("kind", "stored", "english", "hungarian"),
    [
        ("human", "Player 1", "Player 1", "1. játékos"),
        ("human", "1. játékos", "Player 1", "1. játékos"),
        ("expert", "Mester 2", "Expert 2", "Mester 2"),
        ("heuristic", "Heuristic", "Heuristic", "Ügyes"),
        ("human", "Expert", "Expert", "Expert"),
        ("human", "Player 2", "Player 2", "Player 2"),
        ("expert", "Kezdő", "Kezdő", "Kezdő"),
    ],
)
def test_only_default_names_follow_the_readers_language(kind, stored, english, hungarian):
    view = narrator(short_record(0)).view
    view = replace(view, players=(Player(kind, stored), *view.players[1:]))
    names = [Narrator(Translator(code), view, frozenset()).name(0) for code in ("en", "hu")]
    assert names == [english, hungarian]
