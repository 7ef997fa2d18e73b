"""The words that can be typed in place of an answer."""

import unicodedata
from functools import cache

from ddd_tui.engine.notation import printable
from ddd_tui.text import Translator

WORDS = ("help", "board", "rules", "hint", "undo", "resign", "menu", "quit")
LEAVING = ("menu", "quit")
_KEYS = {"?": "help", "h": "hint", "u": "undo"}  # as on the board


def word_in(line: str | None, say: Translator) -> str | None:
    """Which of `WORDS` the line is, if any. The end of the input is `quit`."""
    return "quit" if line is None else _spellings(say.language).get(_folded(line))


def chat_in(line: str, say: Translator) -> str | None:
    """The words after `say`, if the line begins with that."""
    first, _, text = printable(line).partition(" ")
    return text if _folded(first) in ("say", _folded(say("line.word_say"))) else None


@cache
def _spellings(language: str) -> dict[str, str]:
    """English is understood in every language."""
    say = Translator(language)
    own = {_folded(say(f"plain.word_{word}")): word for word in WORDS}
    return _KEYS | {word: word for word in WORDS} | own


def _folded(text: str) -> str:
    """Without case and accents, which not every keyboard has."""
    letters = unicodedata.normalize("NFD", printable(text).casefold())
    return "".join(c for c in letters if not unicodedata.combining(c))
