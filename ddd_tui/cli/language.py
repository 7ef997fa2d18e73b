"""Which language a command speaks: that of `--lang`, else of the settings, else of the locale."""

import argparse
import os
from collections.abc import Sequence
from contextlib import suppress

from ddd_tui.bus.problems import ProblemError
from ddd_tui.storage.folders import Folders
from ddd_tui.storage.library import HomeLibrary
from ddd_tui.text import LANGUAGES, Translator, language_of


def add_flag(parser: argparse.ArgumentParser, say: Translator) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, help=say("help.lang"))


def asked_for(argv: Sequence[str] | None) -> str | None:
    """Read ahead of the other flags, since their help and their errors are in this language."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    language: str | None = parser.parse_known_args(argv)[0].lang
    return language if language in LANGUAGES else None


def usual_language() -> str:
    with suppress(ProblemError):  # damaged settings are named by the commands that need them
        language = HomeLibrary(Folders.of_user()).load_settings().language
        if language in LANGUAGES:
            return language
    return language_of(os.environ)
