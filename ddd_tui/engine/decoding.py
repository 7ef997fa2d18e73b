"""A record's bytes as numbered lines, whichever editor saved them."""

import json
import re

from ddd_tui.engine.errors import Fault, RuleError
from ddd_tui.engine.notation import printable

MAX_BYTES = 1_000_000

_LINE_END = re.compile(r"\r\n|\n|\r")


def numbered_lines(source: bytes | str) -> list[tuple[int, str]]:
    """The lines that are not empty, each with its number and with plain single spaces."""
    if len(source) > MAX_BYTES:
        raise RuleError(Fault.TOO_BIG)
    text = source if isinstance(source, str) else _decode(source)
    if "\0" in text:
        raise RuleError(Fault.NOT_TEXT)
    lines = enumerate(map(printable, _LINE_END.split(text)), start=1)
    return [(number, line) for number, line in lines if line]


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8" or b"\0" in data:
            raise RuleError(Fault.NOT_TEXT) from None
        line = len(_LINE_END.split(error.object[: error.start].decode()))
        raise RuleError(Fault.NOT_UNICODE).at(line) from None
