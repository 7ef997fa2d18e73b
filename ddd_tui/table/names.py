"""Nicknames, chosen so that nobody can pass as somebody else."""

import secrets
import unicodedata
from functools import cache

from ai.levels import LEVELS
from ddd_tui.bus.ledger import GUEST_MARK, People, Person
from ddd_tui.bus.problems import ProblemError
from ddd_tui.config.game import LONGEST_NAME
from ddd_tui.text import LANGUAGES, Translator

_ROOM = LONGEST_NAME - len(GUEST_MARK)
_PUNCTUATION = "-_."
_BLANK_LETTERS = "\u115f\u1160"  # Unicode counts the Hangul fillers as letters
# Digits, and Latin, Cyrillic and Greek letters, that look like a plain letter in either case.
_LOOK_ALIKES = {
    "a": "аαɑ", "b": "вβь", "c": "сϲ", "d": "ԁ", "e": "еε", "g": "ɡ", "h": "нһη", "j": "јϳ",
    "k": "кκ", "l": "1iıіιӏǀ", "m": "мμ", "n": "ν", "o": "0оοօ", "p": "рρ", "q": "ԛ", "s": "ѕ",
    "t": "тτ", "w": "ԝ", "x": "хχ", "y": "уυү", "z": "ζ",
}  # fmt: skip
_PLAIN = {ord(odd): plain for plain, odds in _LOOK_ALIKES.items() for odd in odds}


def likeness(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or look-alike letters."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    return "".join(c for c in letters if c.isalnum() or c == GUEST_MARK)


def is_computers(name: str) -> bool:
    """Whether it is what the game calls a bot, a phantom or the reader, numbered or not."""
    return likeness(name.rstrip("0123456789 ")) in _reserved()


def chosen(wanted: str, person: Person, people: People) -> Person:
    """The person under the name that they typed, or else the reason why not."""
    name = wanted.strip().removeprefix(GUEST_MARK)
    if name != _tidy(name) or not likeness(name):
        raise ProblemError("name.unfit", count=_ROOM)
    if not _is_free(name, person, people):
        raise ProblemError("name.taken", name=name)
    return _called(name, person)


def suggested(login: str, person: Person, people: People) -> Person:
    """The person under their login name, or the nearest to it that is free."""
    stem = _tidy(login)
    if not likeness(stem) or is_computers(stem):
        stem = Translator()("name.newcomer")
    name, number = stem, 1
    while not _is_free(name, person, people):
        number += 1 if number < 9 else 1 + secrets.randbelow(number)  # crowds spread out quickly
        name = f"{stem[: _ROOM - len(str(number))]}{number}"
    return _called(name, person)


def _tidy(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name[: 4 * _ROOM])
    kept = (c for c in letters if (c.isalnum() or c in _PUNCTUATION) and c not in _BLANK_LETTERS)
    return "".join(kept)[:_ROOM]


def _called(name: str, person: Person) -> Person:
    return person._replace(name=GUEST_MARK * person.guest + name)


def _is_free(name: str, person: Person, people: People) -> bool:
    """A guest cannot have a key holder's name even with the mark, but keeps it from nobody."""
    forms = {likeness(name), likeness(_called(name, person).name)}
    return not is_computers(name) and all(people.holder(f) in (None, person.id) for f in forms)


@cache
def _reserved() -> frozenset[str]:
    keys = ("name.you", "name.neutral", "name.phantom_short", *(f"level.{x}" for x in LEVELS))
    return frozenset(likeness(Translator(code)(key)) for code in LANGUAGES for key in keys)
