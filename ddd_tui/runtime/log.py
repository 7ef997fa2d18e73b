"""A server's log: one line an event. No seed, code or line of chat is ever handed to it."""

import json
import logging
import re
import traceback
from pathlib import Path

LOGGER = logging.getLogger("ddd_tui")
_BARE = re.compile(r"[A-Za-z0-9_.,:+/~-]+")
_PLACE_NOTE = "Raised at "


def log(event: str, **facts: object) -> None:
    texts = {name: str(fact) for name, fact in facts.items()}
    pairs = (f"{name}={t if _BARE.fullmatch(t) else json.dumps(t)}" for name, t in texts.items())
    LOGGER.info(" ".join([event, *pairs]))


def log_crash(error: BaseException, **facts: object) -> None:
    """Says where it happened, but not the error's message, which could quote a secret."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    notes = getattr(error, "__notes__", ())
    noted = (note.removeprefix(_PLACE_NOTE) for note in notes if note.startswith(_PLACE_NOTE))
    log("crash", **facts, error=type(error).__name__, at=next(noted, _place(error)))


def note_place(error: BaseException) -> None:
    """For `log_crash` in another process: an error is pickled with its notes, but no traceback."""
    error.add_note(_PLACE_NOTE + _place(error))


def _place(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    return ",".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
