"""One SSH channel, as hosting's `TerminalSession`."""

import asyncio
import re
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

import asyncssh

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem
from ddd_tui.hosting.terminal import InputListener
from ddd_tui.plain.lines import LONGEST_LINE
from ddd_tui.runtime.log import log
from ddd_tui.ssh import internals

_VARIABLES = ("COLORTERM", "NO_COLOR", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANG")
_USUAL_SIZE = (80, 24)
MOST_UNSENT = 1 << 20
_UP_TO_A_LINE_END = re.compile(r"[^\r\n]{1,64}(?:\r?\n|\r)?|\r?\n|\r")
_CTRL_C = "\x03"


class SshSession(asyncssh.SSHServerSession[str]):
    """`started` is called once there is a command. Subsystems such as SFTP are refused.

    It keeps input until that is wanted, and limits the output that has not been read.
    """

    def __init__(
        self,
        identity: Identity,
        input_rate: int,
        started: Callable[["SshSession"], None],
        *,
        terminal_allowed: bool,
    ) -> None:
        self.identity = identity
        self.line_before_mark = False
        self._input_rate = input_rate
        self._listener: InputListener | None = None
        self._unread = ""
        self._unread_at_mark = 0
        self._input_ended = False
        self._input_came = asyncio.Event()
        self._heard = monotonic()
        self._why: Problem | None = None
        self._closed = asyncio.Event()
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

    def copy(self, text: str) -> None:
        self._send(f"\x1b]52;c;{b64encode(text.encode()).decode()}\a")  # OSC 52

    @property
    def idle_seconds(self) -> float:
        return monotonic() - self._heard

    def listen(self, listener: InputListener | None) -> None:
        self._listener = listener
        if listener:
            self._pass_on()
            self._channel.resume_reading()

    async def read_line(self) -> str | None:
        """Input is taken as it is asked for, so a client that sends too much is held back."""
        line = ""
        while "\n" not in line and (keys := await self._next_keys()):
            line = line[:LONGEST_LINE] + (self._edit(keys) if self.has_terminal else keys)
        self.line_before_mark = self._unread_at_mark >= 0
        return line.rstrip("\r\n")[:LONGEST_LINE] if line else None

    def mark_input(self) -> None:
        self._unread_at_mark, self.line_before_mark = len(self._unread), True

    def close(self, why: Problem | None = None) -> None:
        if not self._closed.is_set():
            self._why = why
            self._closed.set()

    async def until_closed(self) -> Problem | None:
        await self._closed.wait()
        return self._why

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
        self._heard = monotonic()
        if self.has_terminal and not self._listener and _CTRL_C in data:
            self.close()  # and what came with it answers nothing
        else:
            self._unread += data
            self._pass_on()

    def eof_received(self) -> bool:
        self._input_ended = True
        self._pass_on()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._editor:
            self._editor.resize(self.size[0])
        if self._listener:
            self._listener.resize()

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = True
        self.close()

    # Input and output

    async def _next_keys(self) -> str:
        """A little of the input, up to a line's end, at the allowed rate. Empty at its end."""
        while not (self._unread or self._input_ended):
            self._input_came.clear()
            self._channel.resume_reading()
            await self._input_came.wait()
        await asyncio.sleep(1 / self._input_rate)
        found = _UP_TO_A_LINE_END.match(self._unread)
        keys = found[0] if found else ""
        self._unread = self._unread[len(keys) :]
        self._unread_at_mark -= len(keys)
        return keys

    def _pass_on(self) -> None:
        """Give the input to the listener, or keep it and hold the client back."""
        if not (listener := self._listener):
            self._input_came.set()
            if len(self._unread) > LONGEST_LINE:
                self._channel.pause_reading()
            return
        if self._unread:
            unread, self._unread = self._unread, ""
            listener.receive(unread.encode())
        if self._input_ended:
            listener.receive(b"")

    def _edit(self, keys: str) -> str:
        term, width = self.environ["TERM"], self.size[0]
        editor = self._editor or internals.LineEditor(self._send, term, width, LONGEST_LINE)
        self._editor = editor
        editor.feed(keys.replace("\r\n", "\r"))
        if editor.ended:
            self._input_ended, self._unread = True, ""
            self._pass_on()
        line, editor.lines = editor.lines, ""
        return line

    def _send(self, text: str, stream: int | None = None) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(text, stream)
            if internals.unsent_bytes(self._channel) > MOST_UNSENT and not self._closed.is_set():
                self.close()  # a client that has stopped reading is cut off, and keeps its seat
                log("not-reading", address=self.identity.address)
                self._channel.get_connection().abort()
