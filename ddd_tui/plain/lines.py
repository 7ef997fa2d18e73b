"""What the line mode needs of a terminal, whether it is this one or at the end of a connection."""

from typing import Protocol

from rich.cells import cell_len

LONGEST_LINE = 200


class Lines(Protocol):
    @property
    def interactive(self) -> bool:
        """Whether the input is a terminal, and not a pipe or a file."""

    @property
    def early(self) -> bool:
        """Whether the last line read was entered before the last `mark`. Never so in a pipe."""

    def mark(self) -> None:
        """Note that a new question is about to be shown."""

    def write(self, line: str) -> None: ...

    async def read(self) -> str | None:
        """The next line, cut to `LONGEST_LINE` and without its end; `None` at the end of input."""


def wrapped(text: str, width: int) -> str:
    """With line ends between words. `textwrap` would count letters, and not a terminal's cells."""
    rows = []
    for line in text.split("\n"):
        row, *words = line.split(" ")
        for word in words:
            if cell_len(f"{row} {word}") > width:
                rows.append(row)
                row = word
            else:
                row = f"{row} {word}"
        rows.append(row)
    return "\n".join(rows)
