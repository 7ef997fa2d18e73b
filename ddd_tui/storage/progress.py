"""A player's progress as JSON text."""

import json

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.progress import Progress
from ddd_tui.storage.documents import read_document

FORMAT = 2
_LARGEST = 1e9  # far beyond any real figure, and small enough for sums and shares of them
_converter = make_converter()


@_converter.register_structure_hook
def _figure(value: float, _: type) -> float:
    if not abs(value) < _LARGEST:  # which NaN is not, either
        raise ValueError(value)
    return float(value)


def read_progress(text: str | bytes | None) -> Progress:
    """An empty one, if nothing is stored. Raises `ProblemError` with the cause."""
    stored = {} if text is None else read_document(text, FORMAT)
    try:
        return Progress().merged(_converter.structure(stored, Progress))
    except (BaseValidationError, TypeError, OverflowError):
        raise ProblemError("cause.not_progress") from None


def write_progress(progress: Progress) -> str:
    return json.dumps({"format": FORMAT} | _converter.unstructure(progress)) + "\n"
