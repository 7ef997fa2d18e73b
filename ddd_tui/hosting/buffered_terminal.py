"""The part of a `TerminalSession` that is the same for every transport."""

import asyncio
import re
from abc import ABC, abstractmethod
from time import monotonic

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem
from ddd_tui.hosting.terminal import InputListener
from ddd_tui.plain.lines import LONGEST_LINE
from ddd_tui.runtime.log import log

MOST_UNSENT = 1 << 20
_UP_TO_A_LINE_END = re.compile(r"[^\r\n]{1,64}(?:\r?\n|\r)?|\r?\n|\r")
_CTRL_C = "\x03"


class BufferedTerminal(ABC):
    """Keeps input until it is wanted, limits unread output, and remembers why it was closed.

    A transport's subclass reports what its client does through `take_input`, `end_input` and
    `note_resize`, and calls `limit_unsent` after each write.
    """

    def __init__(self, identity: Identity, input_rate: int) -> None:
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

    @property
    @abstractmethod
    def has_terminal(self) -> bool: ...

    @property
    def idle_seconds(self) -> float:
        return monotonic() - self._heard

    def listen(self, listener: InputListener | None) -> None:
        self._listener = listener
        if listener:
            self._pass_on()
            self._resume_reading()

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

    # For the transport to call

    def take_input(self, keys: str) -> None:
        self._heard = monotonic()
        if self.has_terminal and not self._listener and _CTRL_C in keys:
            self.close()  # and what came with it answers nothing
        else:
            self._unread += keys
            self._pass_on()

    def end_input(self, *, drop_unread: bool = False) -> None:
        self._input_ended = True
        if drop_unread:
            self._unread = ""
        self._pass_on()

    def note_resize(self) -> None:
        if self._listener:
            self._listener.resize()

    def limit_unsent(self, unsent_bytes: int) -> None:
        """A client that has stopped reading is cut off, and keeps its seat."""
        if unsent_bytes > MOST_UNSENT and not self._closed.is_set():
            self.close()
            log("not-reading", address=self.identity.address)
            self._abort()

    # For the transport to provide

    @abstractmethod
    def _edit(self, keys: str) -> str:
        """Echo these keys, and give the line that they complete, with its end, if they do."""

    @abstractmethod
    def _pause_reading(self) -> None: ...

    @abstractmethod
    def _resume_reading(self) -> None: ...

    @abstractmethod
    def _abort(self) -> None:
        """Drop the connection, with whatever is still unsent."""

    async def _next_keys(self) -> str:
        """A little of the input, up to a line's end, at the allowed rate. Empty at its end."""
        while not (self._unread or self._input_ended):
            self._input_came.clear()
            self._resume_reading()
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
                self._pause_reading()
            return
        if self._unread:
            unread, self._unread = self._unread, ""
            listener.receive(unread.encode())
        if self._input_ended:
            listener.receive(b"")
