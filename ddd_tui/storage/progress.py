"""A player's progress as JSON text."""

import json

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import Progress
from ddd_tui.storage.documents import read_document

FORMAT = 1
_converter = make_converter()


def read_progress(text: str | bytes | None) -> Progress:
    """An empty one, if nothing is stored. Raises `ProblemError` with the cause."""
    stored = {} if text is None else read_document(text, FORMAT)
    try:
        return Progress().merged(_converter.structure(stored, Progress))
    except (BaseValidationError, TypeError):
        raise ProblemError("cause.not_progress") from None


def write_progress(progress: Progress) -> str:
    return json.dumps({"format": FORMAT} | _converter.unstructure(progress)) + "\n"
