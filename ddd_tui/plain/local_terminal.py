"""What the line mode does to a terminal on standard input, on each system."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def take_typed_lines() -> list[str]:
    """The lines that have been entered and not read yet. It does not wait."""
    return re.split(r"\r\n|\r|\n", _take_typed())[:-1]


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def line_editing() -> Iterator[None]:
        """Windows edits lines by itself."""
        yield

    def _take_typed() -> str:
        typed = ""
        while msvcrt.kbhit():
            typed += msvcrt.getwch()
        return typed

else:
    import os
    import select
    import termios

    @contextmanager
    def line_editing() -> Iterator[None]:
        """Give `input` readline's keys, and restore the terminal even if it never returns."""
        with suppress(ImportError):  # Python can be built without it
            import readline  # noqa: F401
        modes = termios.tcgetattr(sys.stdin)
        try:
            yield
        finally:
            with suppress(termios.error):  # hung up
                termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)

    def _take_typed() -> str:
        typed = b""
        while select.select([sys.stdin], [], [], 0)[0] and (
            data := os.read(sys.stdin.fileno(), 4096)
        ):
            typed += data
        return typed.decode(errors="replace")
