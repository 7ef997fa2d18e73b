"""One SSH channel, as hosting's `TerminalSession`."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from ddd_tui.bus.identity import Identity
from ddd_tui.hosting.buffered_terminal import BufferedTerminal
from ddd_tui.plain.lines import LONGEST_LINE
from ddd_tui.ssh import internals

_VARIABLES = ("COLORTERM", "NO_COLOR", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANG")
_USUAL_SIZE = (80, 24)


class SshSession(BufferedTerminal, asyncssh.SSHServerSession[str]):
    """`started` is called once there is a command. Subsystems such as SFTP are refused."""

    def __init__(
        self,
        identity: Identity,
        input_rate: int,
        started: Callable[["SshSession"], None],
        *,
        terminal_allowed: bool,
    ) -> None:
        super().__init__(identity, input_rate)
        self.environ: dict[str, str] = {}
        self.lost = False
        self._started = started
        self._terminal_allowed = terminal_allowed
        self._editor: internals.LineEditor | None = None

    @property
    def command(self) -> str:
        return self._channel.get_command() or ""

    @property
    def has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    @property
    def size(self) -> tuple[int, int]:
        width, height, *_ = self._channel.get_terminal_size()
        return (width, height) if width and height else _USUAL_SIZE  # some clients send none

    def write(self, text: str) -> None:
        self._send(text)

    def write_line(self, text: str, *, error: bool = False) -> None:
        if self._editor and not self._closed.is_set() and not error:
            self._editor.show(f"{text}\n")
            return
        lines = f"{text}\n".replace("\n", "\r\n" if self.has_terminal else "\n")
        self._send(lines, asyncssh.EXTENDED_DATA_STDERR if error else None)

    def expect_text(self, expected: bool) -> None:
        """An SSH client looks after its own keyboard."""

    def note_address(self, address: str) -> None:
        """An SSH client cannot keep it."""

    def copy(self, text: str) -> None:
        self._send(f"\x1b]52;c;{b64encode(text.encode()).decode()}\a")  # OSC 52

    def exit(self, status: int) -> None:
        with suppress(OSError):
            self._channel.exit(status)

    # Called by asyncssh

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel = chan

    def pty_requested(self, term_type: str, term_size: object, term_modes: object) -> bool:
        return self._terminal_allowed

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        sent = self._channel.get_environment_bytes()
        values = {name: sent.get(name.encode(), b"") for name in _VARIABLES}
        self.environ = {name: value[:64].decode(errors="ignore") for name, value in values.items()}
        self.environ["TERM"] = self._channel.get_terminal_type() or ""
        self._started(self)

    def data_received(self, data: str, datatype: int | None) -> None:
        self.take_input(data)

    def eof_received(self) -> bool:
        self.end_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._editor:
            self._editor.resize(self.size[0])
        self.note_resize()

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = True
        self.close()

    # Called by `BufferedTerminal`

    def _edit(self, keys: str) -> str:
        term, width = self.environ["TERM"], self.size[0]
        editor = self._editor or internals.LineEditor(self._send, term, width, LONGEST_LINE)
        self._editor = editor
        editor.feed(keys.replace("\r\n", "\r"))
        if editor.ended:
            self.end_input(drop_unread=True)
        line, editor.lines = editor.lines, ""
        return line

    def _pause_reading(self) -> None:
        self._channel.pause_reading()

    def _resume_reading(self) -> None:
        self._channel.resume_reading()

    def _abort(self) -> None:
        self._channel.get_connection().abort()

    def _send(self, text: str, stream: int | None = None) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(text, stream)
            self.limit_unsent(internals.unsent_bytes(self._channel))
