"""One page's WebSocket, as hosting's `TerminalSession`."""

import asyncio
import codecs

from aiohttp import WSMessage, WSMsgType, web

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import ProblemError
from ddd_tui.hosting.buffered_terminal import BufferedTerminal
from ddd_tui.hosting.terminal import InputListener
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.web.connection import WebConnection
from ddd_tui.web.line_editor import BrowserLineEditor
from ddd_tui.web.messages import PagePing, PageResize, PageStart, read_message
from ddd_tui.web.outbox import Outbox

_MESSAGES_A_SECOND = 500  # more than a moving mouse sends; the limit on keys is hosting's


class BrowserSession(BufferedTerminal):
    def __init__(
        self,
        identity: Identity,
        input_rate: int,
        start: PageStart,
        connection: WebConnection,
        outbox: Outbox,
    ) -> None:
        super().__init__(identity, input_rate)
        self.size = start.size
        self.environ = {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LANGUAGE": start.language,
        }
        self._connection = connection
        self._outbox = outbox
        self._editor = BrowserLineEditor(self.write)
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._may_read = asyncio.Event()
        self._may_read.set()
        self._expects_text = False

    @property
    def has_terminal(self) -> bool:
        return True

    def write(self, text: str) -> None:
        if text:
            self._outbox.put_output(text)
            self._check_unsent()

    def write_line(self, text: str, *, error: bool = False) -> None:
        """An error is the reason why the session ends, which the page shows in its own way."""
        if not error:
            self._editor.show(f"{text}\n".replace("\n", "\r\n"))

    def expect_text(self, expected: bool) -> None:
        self._expects_text = expected
        self._tell("text", expected=expected)

    def note_address(self, address: str) -> None:
        self._tell("address", address=address)

    def copy(self, text: str) -> None:
        self._tell("copy", text=text)

    def listen(self, listener: InputListener | None) -> None:
        if listener and self._expects_text:  # the line mode did, and an app takes over
            self.expect_text(False)
        super().listen(listener)

    async def read_line(self) -> str | None:
        if not self._expects_text:
            self.expect_text(True)
        return await super().read_line()

    async def follow(self, socket: web.WebSocketResponse) -> None:
        """Take the page's messages until it goes, or sends a bad one. Either closes the session."""
        allowance = TokenBucket(_MESSAGES_A_SECOND, _MESSAGES_A_SECOND)
        try:
            async for message in socket:
                await self._take(message, socket)
                await self._may_read.wait()
                if not allowance.spend():
                    await asyncio.sleep(1 / _MESSAGES_A_SECOND)
        except ProblemError as error:
            self.close(error.problem)
        except ConnectionError:
            pass
        finally:
            self.close()

    async def _take(self, message: WSMessage, socket: web.WebSocketResponse) -> None:
        if message.type is WSMsgType.BINARY:
            if keys := self._decoder.decode(message.data):
                self.take_input(keys)
        elif message.type is WSMsgType.PING:
            await socket.pong(message.data)
        elif message.type is WSMsgType.TEXT:
            match read_message(message.data):
                case PageResize(size):
                    self.size = size
                    self.note_resize()
                case PagePing():
                    self._tell("pong")
                case PageStart():
                    raise ProblemError("web.bad_message")

    def _tell(self, kind: str, **facts: object) -> None:
        self._outbox.put(kind, **facts)
        self._check_unsent()

    def _check_unsent(self) -> None:
        self.limit_unsent(self._outbox.unsent_bytes + self._connection.unsent_bytes)

    # Called by `BufferedTerminal`

    def _edit(self, keys: str) -> str:
        line = self._editor.feed(keys)
        if self._editor.ended:
            self.end_input(drop_unread=True)
        return line

    def _pause_reading(self) -> None:
        self._may_read.clear()

    def _resume_reading(self) -> None:
        self._may_read.set()

    def _abort(self) -> None:
        self._connection.abort()
