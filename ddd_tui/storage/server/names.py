"""Nicknames, chosen so that nobody can pass as somebody else."""

import re
import secrets
import unicodedata
from collections.abc import Callable
from functools import cache

from ai.levels import BOTS
from ddd_tui.bus.lobby_view import GUEST_MARK
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.text import LANGUAGES, Translator

IsTaken = Callable[[str], bool]
"""Whether somebody else has a name of this likeness."""

_LONGEST = LONGEST_NAME - len(GUEST_MARK)
_PUNCTUATION = "-_."
_ADDRESS = re.compile(r"[0-9]+(\.[0-9]+){3}")  # a ban by that name would fall on the address
# Unicode counts the Hangul fillers as letters, and variation selectors and a few more as marks.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_TYPED_WHOLE = "\u0e33\u0eb3"  # Thai and Lao vowels that NFKC would take apart
_MOST_MARKS = 5  # on one letter: enough for Burmese and Tibetan, too few to cover other lines
# Digits, and Latin, Cyrillic and Greek letters, that look like a plain letter in either case.
_LOOK_ALIKES = {
    "a": "аαɑ", "b": "вβь", "c": "сϲ", "d": "ԁ", "e": "еε", "g": "ɡ", "h": "нһη", "j": "јϳ",
    "k": "кκ", "l": "1iıіιӏǀ", "m": "мμ", "n": "ν", "o": "0оοօ", "p": "рρ", "q": "ԛ", "s": "ѕ",
    "t": "тτ", "w": "ԝ", "x": "хχ", "y": "уυү", "z": "ζ",
}  # fmt: skip
_PLAIN = {ord(odd): plain for plain, odds in _LOOK_ALIKES.items() for odd in odds}


def likeness(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or look-alike letters."""
    # It is stored, so it must stay the same for any name that an earlier version accepted.
    kept = ""
    for c in unicodedata.normalize("NFC", name):
        if kept and _spells(c, kept[-1]):
            kept += c
        else:
            parts = unicodedata.normalize("NFKD", c).casefold().translate(_PLAIN)
            kept += "".join(part for part in parts if part.isalnum() or part == GUEST_MARK)
    return kept


def is_computers(name: str) -> bool:
    """Whether it is what the game calls a bot, a phantom or the reader, numbered or not."""
    return likeness(name.rstrip("0123456789 ")) in _reserved()


def chosen(wanted: str, is_taken: IsTaken, *, guest: bool) -> str:
    """The name that somebody typed, with a guest's mark. Raises `ProblemError` if it is unfit."""
    name = unicodedata.normalize("NFC", wanted.strip().removeprefix(GUEST_MARK))
    if name != _tidy(name) or not likeness(name) or _ADDRESS.fullmatch(name):
        raise ProblemError("name.unfit", count=_LONGEST)
    if not _is_free(name, is_taken, guest):
        raise ProblemError("name.taken", name=name)
    return GUEST_MARK * guest + name


def suggested(login: str, is_taken: IsTaken, *, guest: bool) -> str:
    """The login name, or the nearest to it that is free."""
    stem = _tidy(login)
    if not likeness(stem) or is_computers(stem) or _ADDRESS.fullmatch(stem):
        stem = Translator()("name.newcomer")
    name, number = stem, 1
    while not _is_free(name, is_taken, guest):
        number += 1 if number < 9 else 1 + secrets.randbelow(number)  # crowds spread out quickly
        name = f"{stem[: _LONGEST - len(str(number))]}{number}"
    return GUEST_MARK * guest + name


def _tidy(name: str) -> str:
    plain = (
        c if c in _TYPED_WHOLE else unicodedata.normalize("NFKC", c) for c in name[: 4 * _LONGEST]
    )
    kept, marks_left = "", 0
    for c in unicodedata.normalize("NFC", _INVISIBLE.sub("", "".join(plain))):
        if not _is_mark(c):
            marks_left = _MOST_MARKS if c.isalpha() else 0
            kept += c if c.isalnum() or c in _PUNCTUATION else ""
        elif marks_left:
            marks_left -= 1
            kept += c
    return kept[:_LONGEST]


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc")


def _spells(mark: str, before: str) -> bool:
    """Whether a mark is part of the spelling, as a Hindi or Thai vowel is, and not an accent.

    Such a mark is of its letter's script. So are some that writers often leave out: the vowels of
    the scripts that run from right to left, and the Indian scripts' dot below, the nukta.
    """
    script, its_script = (unicodedata.name(c, "").partition(" ")[0] for c in (mark, before))
    right_to_left = unicodedata.bidirectional(before) in ("R", "AL")
    optional = right_to_left or "NUKTA" in unicodedata.name(mark, "")
    return _is_mark(mark) and script == its_script and not optional


def _is_free(name: str, is_taken: IsTaken, guest: bool) -> bool:
    """A guest cannot have a key holder's name even with the mark, but keeps it from nobody."""
    forms = {likeness(name), likeness(GUEST_MARK * guest + name)}
    return not is_computers(name) and not any(map(is_taken, forms))


@cache
def _reserved() -> frozenset[str]:
    keys = ("name.you", "name.neutral", "name.phantom_short", *(f"level.{x}" for x in BOTS))
    return frozenset(likeness(Translator(code)(key)) for code in LANGUAGES for key in keys)
