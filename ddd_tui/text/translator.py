"""Looks a message up by its key, and fills in the facts."""

import gettext
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter

from ddd_tui.bus.problems import Problem
from ddd_tui.engine import Colour
from ddd_tui.engine.notation import printable

_FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("*.mo")))
DEFAULT_LANGUAGE = "en"


def language_of(environ: Mapping[str, str]) -> str:
    """The language of a locale, if there is a catalogue for it."""
    names = (environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = [locale[:2].lower() for locale in next(filter(None, names), "").split(":")]
    return next((code for code in wanted if code in LANGUAGES), DEFAULT_LANGUAGE)


class Translator:
    """One player's language: `say("turn.take")`, `say("pool.yours", count=2)`.

    A fact named `count` picks the plural form. A colour becomes its name: `{colour}` is "red" and
    `{Colour}` is "Red". A problem becomes its sentence. Anything else stays plain text.
    """

    def __init__(self, language: str = DEFAULT_LANGUAGE) -> None:
        self.language = language

    def __call__(self, key: str, /, **facts: object) -> str:
        count = facts.get("count")
        template, names = _message(self.language, key, count if isinstance(count, int) else None)
        if not names:
            return template
        words = {}
        for name in names:
            word = self._word(facts[name.lower()])
            words[name] = word if name.islower() else word[:1].upper() + word[1:]
        return template.format_map(words)

    def problem(self, problem: Problem) -> str:
        return self(problem.key, **problem.facts)

    def _word(self, fact: object) -> str:
        if isinstance(fact, Colour):
            return self(f"colour.{fact.name.lower()}")
        return self.problem(fact) if isinstance(fact, Problem) else printable(str(fact))


@lru_cache(maxsize=4096)
def _message(language: str, key: str, count: int | None) -> tuple[str, tuple[str, ...]]:
    """A message, and the names of the facts in it."""
    catalogue = _catalogue(language)
    template = key if count is None else catalogue.ngettext(key, key, count)
    if template == key:
        template = catalogue.gettext(key)
    if template == key:
        raise KeyError(key)
    names = tuple(name for _, name, _, _ in Formatter().parse(template) if name)
    return (template if names else template.format()), names


@cache
def _catalogue(language: str) -> gettext.GNUTranslations:
    with (_FOLDER / f"{language}.mo").open("rb") as file:
        catalogue = gettext.GNUTranslations(file)
    if language != DEFAULT_LANGUAGE:  # so that a translation can be tried before it is complete
        catalogue.add_fallback(_catalogue(DEFAULT_LANGUAGE))
    return catalogue
