"""Every use of an undocumented part of asyncssh, each with its reason and a test."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

import asyncssh
from asyncssh.constants import MSG_USERAUTH_REQUEST
from asyncssh.editor import SSHLineEditor
from asyncssh.packet import SSHPacket

_LONGEST_LOGIN = 256


class AnyLoginConnection(asyncssh.SSHServerConnection):
    """A connection that takes any login name. Read that with `login_name`.

    asyncssh hangs up, before any callback, on a name that SASLprep forbids: one with an emoji, a
    script newer than Unicode 3.2, or Arabic and a digit. Here a login only suggests a nickname.
    """

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype == MSG_USERAUTH_REQUEST:
            packet = _LoginRequest(packet)
        return super().process_packet(pkttype, pktid, packet)


class _LoginRequest(SSHPacket):
    """Gives its first field, the name, in hex. Its bytes, which the client signs, are unchanged."""

    def __init__(self, packet: SSHPacket) -> None:
        super().__init__(packet.get_full_payload())
        self._before_name = self.get_bytes(len(packet.get_consumed_payload()))

    def get_string(self) -> bytes:
        is_name = self.get_consumed_payload() == self._before_name
        field = super().get_string()
        # The space keeps an empty name apart from none yet, for which `begin_auth` is skipped.
        return (field[:_LONGEST_LOGIN] or b" ").hex().encode() if is_name else field


def login_name(username: str) -> str:
    """The name that the client sent, from the one that asyncssh gives."""
    return bytes.fromhex(username).decode(errors="ignore")


def unsent_bytes(channel: asyncssh.SSHServerChannel[str]) -> int:
    """The output that is waiting for a client, behind SSH's flow control and behind TCP's.

    asyncssh tells only the first. A client that offers a huge window and then reads nothing would
    fill the server's memory through the second.
    """
    transport = channel.get_connection()._transport
    return channel.get_write_buffer_size() + (transport.get_write_buffer_size() if transport else 0)


class LineEditor:
    """asyncssh's line editor, fed by us. Its echo goes to `write`.

    As asyncssh wires it, it takes input before a session sees it and echoes straight to the
    channel, so neither the rate of input nor the unread output could be limited.
    """

    def __init__(self, write: Callable[[str], None], term: str, width: int, longest: int) -> None:
        self.write = write
        self.lines = ""
        """What has been entered, each line with its end. The caller takes it from here."""
        self.ended = False
        """Whether Ctrl+D has been pressed on an empty line."""
        ends = cast(Any, self)  # it stands in for both the channel and the session
        editor = SSHLineEditor(ends, ends, True, 0, longest, term, width)
        self.feed: Callable[[str], None] = lambda keys: editor.process_input(keys, None)
        self.show: Callable[[str], None] = editor.process_output
        """Write text above the line that is being typed."""
        self.resize: Callable[[int], None] = editor.set_width

    def data_received(self, data: str, datatype: None) -> None:
        self.lines += data

    def soft_eof_received(self) -> None:
        self.ended = True

    def break_received(self, msec: int) -> None:
        """The session has dealt with Ctrl+C already."""
