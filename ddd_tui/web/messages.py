"""What the page may send over its WebSocket: keys as binary messages, and the rest as JSON."""

import json
import re
from typing import NamedTuple

from ddd_tui.bus.problems import ProblemError
from ddd_tui.text import LANGUAGES
from ddd_tui.web.paths import command_at

LONGEST_MESSAGE = 16 << 10
_ADDRESS = re.compile(r"/[!-~]{0,400}")
_SIZES = range(1, 10_000)


class PageStart(NamedTuple):
    """The first message, and only the first."""

    command: str
    language: str
    size: tuple[int, int]


class PageResize(NamedTuple):
    size: tuple[int, int]


class PagePing(NamedTuple):
    """A page cannot see the protocol's own pings, so it asks whether the server is still there."""


def read_message(text: str) -> PageStart | PageResize | PagePing:
    """Raises `ProblemError` for anything that our page would not send."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    match message:
        case {"type": "start", "path": str(path), "back": bool(back), "language": str(language)}:
            command, at = command_at(path), str(message.get("at", "/table"))
            if command is not None and language in LANGUAGES and _ADDRESS.fullmatch(at):
                return PageStart(
                    f"back {at} {command}" if back else command, language, _size(message)
                )
        case {"type": "resize"}:
            return PageResize(_size(message))
        case {"type": "ping"}:
            return PagePing()
    raise ProblemError("web.bad_message")


def _size(message: object) -> tuple[int, int]:
    match message:
        case {"columns": int(columns), "rows": int(rows)} if columns in _SIZES and rows in _SIZES:
            return int(columns), int(rows)
    raise ProblemError("web.bad_message")
