"""What the line mode needs of a terminal, whether it is this one or at the end of a connection."""

from typing import Protocol

LONGEST_LINE = 200


class Lines(Protocol):
    async def write(self, line: str) -> None: ...

    async def read(self) -> str | None:
        """The next line, cut to `LONGEST_LINE` and without its end; `None` at the end of input."""
