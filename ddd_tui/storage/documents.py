"""Stored JSON objects that carry a format version."""

import json
from typing import Any

from ddd_tui.bus.problems import ProblemError


def read_document(text: str | bytes, known: int) -> dict[str, Any]:
    """Raises `ProblemError` with the cause, also for a format above the `known` one."""
    try:
        stored = json.loads(text)
    except json.JSONDecodeError as error:
        raise ProblemError("cause.broken_json", line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError):
        raise ProblemError("cause.not_json") from None
    if not isinstance(stored, dict):
        raise ProblemError("cause.not_json")
    if not isinstance(stored.get("format", known), int):
        raise ProblemError("cause.bad_setting", setting="format")
    if stored.get("format", known) > known:
        raise ProblemError("cause.newer_settings")
    return stored
