import pytest

from ddd_tui.engine import Colour, Player
from ddd_tui.text import Translator, language_of
from ddd_tui.text.lineup import named

say = Translator()


def test_the_count_picks_the_plural_and_a_colour_becomes_its_name():
    assert say("after.freed", colour=Colour.RED, count=1) == "The red die returns to the pool."
    assert say("after.freed", colour=Colour.RED, count=2) == "Two red dice return to the pool."


def test_a_fact_is_shown_as_typed_but_without_control_characters():
    assert say("verdict.wins.other", name="[b]{x}\x1b") == "[b]{x} wins!"


def test_an_unknown_key_is_an_error():
    with pytest.raises(KeyError):
        say("no.such.key")


@pytest.mark.parametrize("environ", [{}, {"LANG": "C"}, {"LANGUAGE": "xx:en"}])
def test_an_unknown_locale_reads_english(environ):
    assert language_of(environ) == "en"


def test_unnamed_seats_get_names_that_tell_them_apart():
    players = [Player("human", "Anna"), Player("human"), Player("random"), Player("random")]
    names = [player.name for player in named(say, players)]
    assert names == ["Anna", "Player 2", "Clover", "Biscuit"]
