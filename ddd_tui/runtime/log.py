"""A server's log: one line an event. No seed, code or line of chat is ever handed to it."""

import json
import logging
import re
import traceback
from pathlib import Path

LOGGER = logging.getLogger("ddd_tui")
_BARE = re.compile(r"[A-Za-z0-9_.,:+/~-]+")


class CrashError(Exception):
    """The type and place of an error. Unlike its traceback, these can leave a worker process."""

    @classmethod
    def of(cls, error: BaseException) -> "CrashError":
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        frames = traceback.extract_tb(error.__traceback__)[-6:]
        trail = ",".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
        return cls(type(error).__name__, trail)


def log(event: str, **facts: object) -> None:
    texts = {name: str(fact) for name, fact in facts.items()}
    pairs = (f"{name}={t if _BARE.fullmatch(t) else json.dumps(t)}" for name, t in texts.items())
    LOGGER.info(" ".join([event, *pairs]))


def log_crash(error: BaseException, **facts: object) -> None:
    """Says where it happened, but not the error's message, which could quote a secret."""
    kind, trail = (error if isinstance(error, CrashError) else CrashError.of(error)).args
    log("crash", **facts, error=kind, at=trail)
