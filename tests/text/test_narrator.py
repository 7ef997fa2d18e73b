from dataclasses import replace

from ddd_tui.engine import Seating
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
