import pytest

from ddd_tui.plain.lines import wrapped
from ddd_tui.plain.words import chat_in, word_in
from ddd_tui.text import Translator

HUNGARIAN = Translator("hu")


@pytest.mark.parametrize(
    ("line", "word"),
    [
        *((line, "help") for line in ("súgó", "sugo", " SÚGÓ ", "su\u0301go\u0301", "help", "?")),
        ("kilepes", "quit"),
        ("feladom", "resign"),
        ("Quit", "quit"),
        ("tabla", "board"),
        ("RG", None),
        ("", None),
    ],
)
def test_a_word_is_known_without_its_accents_and_in_english(line, word):
    assert word_in(line, HUNGARIAN) == word


def test_chat_begins_with_say_in_either_language():
    lines = ("mondom szia", " SAY  jó játék", "sayonara")
    assert [chat_in(line, HUNGARIAN) for line in lines] == ["szia", "jó játék", None]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("to the pool. Red", ["to the", "pool. Red"]),
        ("太郎太郎 wins", ["太郎太郎", "wins"]),
        ("is d71f905e420c949d.", ["is", "d71f905e420c949d."]),
        ("a\n  b", ["a", "  b"]),
    ],
)
def test_lines_wrap_between_words_by_their_cells(text, rows):
    assert wrapped(text, 10).split("\n") == rows
