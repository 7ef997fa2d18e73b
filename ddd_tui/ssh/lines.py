"""Lines of text over an SSH channel. With a terminal, the server does the echo and the editing."""

import asyncio
import codecs
import re

from rich.cells import cell_len

from ddd_tui.plain.lines import LONGEST_LINE
from ddd_tui.ssh.session import Listener, Session

_ESCAPES = re.compile(r"\x1b(?:\[[0-9;]*[@-~]|O.)?")
_INTERRUPT, _END, _ERASE = "\x03", "\x04", "\x7f\b"
_AT_A_TIME = 256


class ChannelLines(Listener):
    """Input is taken as it is asked for, so a script that sends too much is simply held back."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._unread = ""
        self._line = ""
        self._after_return = False
        self._ended = False
        self._arrived = asyncio.Event()

    async def write(self, line: str) -> None:
        self._session.tell(line)

    async def read(self) -> str | None:
        while self._unread or not self._ended:
            if not self._unread:
                self._arrived.clear()
                self._session.channel.resume_reading()
                await self._arrived.wait()
            line = self._edit()
            await asyncio.sleep(1 / self._session.limits.input_rate)
            if line is not None:
                return line
        line, self._line = self._line, ""
        return line or None

    def receive(self, data: bytes) -> None:
        text = self._decoder.decode(data)
        if self._session.has_terminal and _INTERRUPT in text:
            self._session.stop()
        self._unread += _ESCAPES.sub("", text)
        self._ended |= not data
        if len(self._unread) > _AT_A_TIME:
            self._session.channel.pause_reading()
        self._arrived.set()

    def _edit(self) -> str | None:
        """Take in some of what is unread, and give the line if that completes it."""
        line, echo, used = None, "", 0
        for character in self._unread[:_AT_A_TIME]:
            used += 1
            after_return, self._after_return = self._after_return, character == "\r"
            if character == "\r" or (character == "\n" and not after_return):
                line, self._line, echo = self._line, "", f"{echo}\r\n"
                break
            if character == _END and not self._line:
                self._ended, used = True, len(self._unread)
                break
            if character in _ERASE:
                echo += "\b \b" * cell_len(self._line[-1:])
                self._line = self._line[:-1]
            elif character.isprintable() and len(self._line) < LONGEST_LINE:
                self._line += character
                echo += character
        self._unread = self._unread[used:]
        if self._session.has_terminal:
            self._session.write(echo)
        return line
