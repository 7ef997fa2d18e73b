"""Looks a message up by its key, and fills in the facts."""

import gettext
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter

from ddd_tui.bus.problems import Problem
from ddd_tui.engine import Colour
from ddd_tui.engine.notation import printable

_FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("*.mo")))
DEFAULT_LANGUAGE = "en"
_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d")


def language_of(environ: Mapping[str, str]) -> str:
    """The language of a locale, if there is a catalogue for it."""
    names = (environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = [locale[:2].lower() for locale in next(filter(None, names), "").split(":")]
    return next((code for code in wanted if code in LANGUAGES), DEFAULT_LANGUAGE)


@dataclass(frozen=True, slots=True)
class Translator:
    """One player's language: `say("turn.take")`, `say("pool.yours", count=2)`.

    A fact named `count` picks the plural form. A colour becomes its name: `{colour}` is "red" and
    `{Colour}` is "Red". A problem becomes its sentence, and a time the reader's. Anything else
    stays plain text.
    """

    language: str = DEFAULT_LANGUAGE
    in_browser: bool = False
    """Then a message that has a twin whose key ends in `.web` gives way to it."""
    zone: tzinfo | None = None
    """The reader's, if it is known."""

    def __call__(self, key: str, /, **facts: object) -> str:
        count = facts.get("count")
        template, names = _message(
            self.language, key, count if isinstance(count, int) else None, self.in_browser
        )
        if not names:
            return template
        words = {}
        for name in names:
            word = self._word(facts[name.lower()])
            words[name] = word if name.islower() else word[:1].upper() + word[1:]
        return template.format_map(words)

    def time(self, when: datetime | str) -> str:
        """A time on this computer's clock as the reader's shows it: `2027-01-04 19:30`."""
        when = datetime.fromisoformat(when) if isinstance(when, str) else when
        return f"{when.astimezone(self.zone) if self.zone else when:%Y-%m-%d %H:%M}"

    def brief_time(self, when: datetime | str) -> str:
        """Today's is only `19:30`, and another day's is `Jan 4 19:30`."""
        day, clock = self.time(when).split()
        if day == self.time(datetime.now())[:10]:
            return clock
        month = self("date.months").split()[int(day[5:7]) - 1]
        return self("date.brief", month=month, day=int(day[8:]), clock=clock)

    def problem(self, problem: Problem) -> str:
        return self(problem.key, **problem.facts)

    def _word(self, fact: object) -> str:
        if isinstance(fact, Colour):
            return self(f"colour.{fact.name.lower()}")
        if self.zone and isinstance(fact, str) and _TIME.fullmatch(fact):
            with suppress(
                ValueError, OverflowError, OSError
            ):  # somebody's words only look like one
                return self.time(fact)
        return self.problem(fact) if isinstance(fact, Problem) else printable(str(fact))


@lru_cache(maxsize=4096)
def _message(
    language: str, key: str, count: int | None, in_browser: bool
) -> tuple[str, tuple[str, ...]]:
    """A message, and the names of the facts in it."""
    if in_browser:
        with suppress(KeyError):
            return _message(language, f"{key}.web", count, False)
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
