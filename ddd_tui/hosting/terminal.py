"""All that hosting knows of a transport."""

from collections.abc import Mapping
from typing import Protocol

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem


class InputListener(Protocol):
    """Takes a terminal's input as it comes, unedited."""

    def receive(self, data: bytes) -> None:
        """No bytes mean the end of the input."""

    def resize(self) -> None:
        """The terminal's `size` has changed."""


class TerminalSession(Protocol):
    """A remote player's terminal, for as long as one command runs in it."""

    @property
    def identity(self) -> Identity: ...

    @property
    def environ(self) -> Mapping[str, str]:
        """What the client says of its terminal and language."""

    @property
    def has_terminal(self) -> bool:
        """False if a pipe or a script is at the other end."""

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows, as the client claims them."""

    @property
    def idle_seconds(self) -> float:
        """The time since the last input."""

    def write(self, text: str) -> None:
        """Send text and escape codes as they are. It never waits, and never raises."""

    def write_line(self, text: str, *, error: bool = False) -> None:
        """Send whole lines, with whatever line ends the client needs."""

    def copy(self, text: str) -> None:
        """Put text on the player's clipboard, if their terminal allows it."""

    def listen(self, listener: InputListener | None) -> None:
        """Pass the input on, with any that came earlier. With `None` it is kept for later."""

    async def read_line(self) -> str | None:
        """Instead of `listen`: the next line, edited, at the allowed rate. `None` at the end."""

    def mark_input(self) -> None:
        """Note how much input has come so far."""

    @property
    def line_before_mark(self) -> bool:
        """Whether the last line that was read had come whole by the last `mark_input`."""

    def close(self, why: Problem | None = None) -> None:
        """Ask for the command to stop. It can still write while it does. The first reason holds."""

    async def until_closed(self) -> Problem | None:
        """Wait for `close`, which a lost connection also calls, and give its reason."""
