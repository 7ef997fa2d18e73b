"""Lines between a front end and the lobby, for as long as none is lost."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ddd_tui.cluster.protocol import LARGEST_FRAME


class Frame(NamedTuple):
    front: str
    channel: int
    """Counts up with each channel that the front end opens."""
    number: int
    """Counts from 1. An end that has noticed a gap sends 0, which is a gap for the other."""
    data: bytes = b""

    @classmethod
    def read(cls, message: bytes) -> "Frame | None":
        head, _, data = message.partition(b"\n")
        with suppress(ValueError):
            front, channel, number = head.decode().split()
            return cls(front, int(channel), int(number), data) if front.isalnum() else None
        return None

    def written(self) -> bytes:
        return b"%s %d %d\n%s" % (self.front.encode(), *self[1:])


class Channel:
    """One end. Its owner passes it each frame that arrives, and calls `tick` at a steady pace."""

    def __init__(
        self,
        front: str,
        number: int,
        publish: Callable[[bytes], None],
        deliver: Callable[[bytes], None],
    ) -> None:
        self.number = number
        self.broken = False
        """From then on nothing is sent or delivered."""
        self.silent_ticks = 0
        """Since anything came from the other end."""
        self._front, self._publish, self._deliver = front, publish, deliver
        self._unsent: list[bytes] = []
        self._sent = self._received = 0
        self._unfinished_line = b""

    def send(self, line: bytes) -> None:
        """Lines that are sent together share a frame."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self.flush)
        self._unsent.append(line)

    def flush(self) -> None:
        data, self._unsent = b"\n".join([*self._unsent, b""]), []
        for start in range(0, 0 if self.broken else len(data), LARGEST_FRAME):
            self._transmit(data[start : start + LARGEST_FRAME])

    def receive(self, frame: Frame) -> None:
        self.silent_ticks = 0
        self._received += 1
        self.broken |= frame.number != self._received
        if not self.broken:
            *lines, self._unfinished_line = (self._unfinished_line + frame.data).split(b"\n")
            for line in lines:
                self._deliver(line)

    def tick(self) -> None:
        """An empty frame is a sign of life, and shows if the one before it was lost."""
        self.silent_ticks += 1
        self._transmit(b"")

    def _transmit(self, data: bytes) -> None:
        self._sent = 0 if self.broken else self._sent + 1
        self._publish(Frame(self._front, self.number, self._sent, data).written())
