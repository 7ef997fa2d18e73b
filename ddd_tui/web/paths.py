"""The addresses that show the game, and the command that each one runs."""

import re

# The first word of a path is the command, and a code may follow it.
GAME_PATHS = ("/", "/join/{code}", "/link/{code}", "/night", "/standings")

_CODE = "[0-9A-Za-z-]{1,40}"
_PATH = re.compile("|".join(page.format(code=_CODE) + "/?" for page in GAME_PATHS))


def command_at(path: str) -> str | None:
    """The words that `ssh HOST` would be given for the same. `None` if this is no page."""
    return path.replace("/", " ").strip() if _PATH.fullmatch(path) else None
