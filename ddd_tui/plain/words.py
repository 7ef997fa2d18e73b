"""The words that can be typed in place of an answer."""

import unicodedata
from functools import cache

from ddd_tui.engine.notation import printable
from ddd_tui.engine.picks import OWN_COUNTS
from ddd_tui.text import Translator

WORDS = ("help", "board", "rules", "hint", "undo", "podium", "resign", "menu", "quit")
LEAVING = ("menu", "quit")
_CLUB_WORDS = (
    "pause",
    "play",
    "standings",
    "accept",
    "decline",
    "night",
    "join",
    "turns",
    "more",
    "rolls",
    "mute",
    "analyse",
    "table",
)
_KEYS = {"?": "help", "h": "hint", "u": "undo"}  # as on the board


def word_in(line: str | None, say: Translator) -> str | None:
    """Which of `WORDS` the line is, if any. The end of the input is `quit`."""
    return "quit" if line is None else _spellings(say.language).get(_folded(line))


def club_word_in(line: str | None, say: Translator) -> str | None:
    """Which of the words that only some pages take the line is, if any."""
    typed = _folded(line or "")
    spelt = (word for word in _CLUB_WORDS if typed in (word, _folded(say(f"club_word.{word}"))))
    return next(spelt, None)


def pick_in(line: str, say: Translator) -> int | None:
    """How many own dice the line asks for, if it is one of a duel's picks in words."""
    for language in (say, Translator()):
        for own in OWN_COUNTS:
            spellings = language(f"plain.pick_{own}"), language(f"pick.own_{own}")
            if _folded(line) in map(_folded, spellings):
                return own
    return None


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
