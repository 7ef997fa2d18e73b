"""A record's bytes as numbered lines, whichever editor saved them."""

import codecs
import re

from ddd_tui.engine.errors import Fault, RuleError
from ddd_tui.engine.notation import printable

MAX_BYTES = 1_000_000

_LINE_END = re.compile(r"\r\n|\n|\r")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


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
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or b"\0" in data:
            raise RuleError(Fault.NOT_TEXT) from None
        line = len(_LINE_END.split(data[: error.start].decode()))
        raise RuleError(Fault.NOT_UNICODE).at(line) from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 still shows itself: every other byte of Latin text is zero.
    even, odd = data[:200:2].count(0), data[1:200:2].count(0)
    if abs(even - odd) > len(data[:200]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"
