"""Echo and Backspace for a browser in the line mode."""

import re
from collections.abc import Callable

from rich.cells import cell_len

from ddd_tui.plain.lines import LONGEST_LINE

_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:[\[O][ -?]*[@-~])?")
_BACKSPACE, _CTRL_D, _CTRL_U = "\x7f\b", "\x04", "\x15"
_BACK_OVER_LINE_ENDS = "\x1b[?45h"  # so that Backspace works in a line that has wrapped


class BrowserLineEditor:
    """Edits one line at its end, and sends the echo to `write`."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self.ended = False
        """Whether Ctrl+D has been pressed on an empty line."""
        self._write = write
        self._line = ""

    def feed(self, keys: str) -> str:
        """The line that these keys complete, with its end, if they do."""
        for key in _ESCAPE_SEQUENCE.sub("", keys):
            if key in "\r\n":
                line, self._line = self._line, ""
                self._write("\r\n")
                return f"{line}\n"
            if key in _BACKSPACE + _CTRL_U:
                kept = "" if key == _CTRL_U else self._line[:-1]
                self._write(_erasing(self._line[len(kept) :]))
                self._line = kept
            elif key == _CTRL_D and not self._line:
                self.ended = True
            elif key.isprintable() and len(self._line) < LONGEST_LINE:
                self._line += key
                self._write(key)
        return ""

    def show(self, lines: str) -> None:
        """Write whole lines above the one that is being typed."""
        self._write(_erasing(self._line) + lines + self._line)


def _erasing(text: str) -> str:
    return _BACK_OVER_LINE_ENDS + "\b" * cell_len(text) + "\x1b[J" if text else ""
