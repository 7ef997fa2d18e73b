"""What the page may send over its WebSocket."""

import json
import re
from contextlib import suppress
from datetime import tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ddd_tui.bus.problems import ProblemError
from ddd_tui.engine import RuleError
from ddd_tui.engine.notation import printable, read_step
from ddd_tui.pages.view import Action
from ddd_tui.text.translator import language_of

LONGEST_MESSAGE = 16 << 10
LONGEST_TRAIL = 12
_ADDRESS = re.compile(r"/[!-~]{0,400}")


class TabStart(NamedTuple):
    """The first message, and only the first."""

    trail: tuple[str, ...]
    """The addresses of the tab's pages, the one in sight last."""
    fresh: bool
    """Whether the tab has just come by a link, and not by a reload or its history."""
    language: str
    zone: tzinfo | None


class Act(NamedTuple):
    action: Action
    page: int
    question: str
    """These two say what was in sight."""


class Go(NamedTuple):
    """Back, Forward, or a link that any page has."""

    trail: tuple[str, ...]


class Ping(NamedTuple):
    """A page cannot see the protocol's own pings, so it asks whether the server is still there."""


def read_message(text: str) -> TabStart | Act | Go | Ping:
    """Raises `ProblemError` for anything that our page would not send."""
    with suppress(ValueError, RecursionError, RuleError):
        match json.loads(text):
            case {"type": "start", "fresh": bool(fresh), "languages": str(wanted)} as message:
                zone = _zone(str(message.get("zone")))
                return TabStart(_trail(message), fresh, language_in(wanted), zone)
            case {"type": "act", "page": int(page), "question": str(question)} as message:
                return Act(_action(message), page, question)
            case {"type": "go"} as message:
                return Go(_trail(message))
            case {"type": "ping"}:
                return Ping()
    raise ProblemError("web.bad_message")


def language_in(wanted: str) -> str:
    """Browsers list their languages with the favourite first, as `LANGUAGE` does."""
    return language_of({"LANGUAGE": ":".join(item.strip() for item in wanted.split(","))})


def address_in(path: str) -> str:
    return path.removesuffix("/") or "/"


def _action(message: object) -> Action:
    match message:
        case {"id": "move", "text": str(step)}:
            return Action("move", move=read_step(step))
        case {"id": str(id_), "text": str(text), "typing": bool(typing)}:
            return Action(id_, printable(text), typing=typing)
    raise ValueError


def _trail(message: object) -> tuple[str, ...]:
    match message:
        case {"trail": list(trail)} if 0 < len(trail) <= LONGEST_TRAIL:
            if all(isinstance(each, str) and _ADDRESS.fullmatch(each) for each in trail):
                return tuple(map(address_in, trail))
    raise ValueError


def _zone(name: str) -> tzinfo | None:
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name)
    return None
