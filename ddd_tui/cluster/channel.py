"""Lines that arrive once and in order, over a broker that promises neither."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ddd_tui.cluster.protocol import LARGEST_FRAME, Timing

_MOST_RESENT = 1 << 20
_EMPTY, RESET = 0, -1
"""The numbers of frames that hold no data: a sign of life, and word that the channel is lost."""


class Frame(NamedTuple):
    channel: str
    number: int
    """Counts from 1."""
    received: int
    """The number up to which its sender has had every frame."""
    data: bytes = b""

    @classmethod
    def read(cls, message: bytes) -> "Frame | None":
        head, _, data = message.partition(b"\n")
        with suppress(ValueError):
            channel, number, received = head.decode().split()
            return cls(channel, int(number), int(received), data) if channel.isalnum() else None
        return None

    def written(self) -> bytes:
        return b"%s %d %d\n%s" % (self.channel.encode(), *self[1:])


class Channel:
    """One end. Lines sent together share a frame, which is sent again until it is acknowledged.

    Its owner passes it each frame that arrives, and calls `tick` at the timing's pace.
    """

    def __init__(
        self,
        id_: str,
        timing: Timing,
        publish: Callable[[bytes], None],
        deliver: Callable[[bytes], None],
    ) -> None:
        self.id = id_
        self.silent_ticks = 0
        """Since anything came from the other end."""
        self._publish, self._deliver = publish, deliver
        self._resend_ticks = timing.ticks(timing.resend)
        self._closed = False
        self._unsent: list[bytes] = []
        self._unacknowledged: deque[tuple[int, bytes]] = deque()
        self._sent = self._received = self._stuck_ticks = 0
        self._early: dict[int, bytes] = {}
        self._unfinished_line = b""

    @property
    def unacknowledged_bytes(self) -> int:
        return sum(len(data) for _, data in self._unacknowledged)

    def send(self, line: bytes) -> None:
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self.flush)
        self._unsent.append(line)

    def flush(self) -> None:
        data, self._unsent = b"\n".join([*self._unsent, b""]), []
        for start in range(0, len(data), LARGEST_FRAME):
            self._sent += 1
            self._unacknowledged.append(frame := (self._sent, data[start : start + LARGEST_FRAME]))
            self._transmit(*frame)

    def receive(self, frame: Frame) -> None:
        self.silent_ticks = 0
        while self._unacknowledged and self._unacknowledged[0][0] <= frame.received:
            self._unacknowledged.popleft()
            self._stuck_ticks = 0
        if frame.number > self._received:
            self._early[frame.number] = frame.data
        while not self._closed and (data := self._early.pop(self._received + 1, None)):
            self._received += 1
            *lines, self._unfinished_line = (self._unfinished_line + data).split(b"\n")
            for line in lines:
                self._deliver(line)

    def tick(self) -> None:
        self.silent_ticks += 1
        self._stuck_ticks = self._stuck_ticks + 1 if self._unacknowledged else 0
        self._transmit(_EMPTY, b"")
        # There is no use in sending more to an end that is not heard from.
        if self._stuck_ticks >= self._resend_ticks >= self.silent_ticks:
            self._stuck_ticks, size = 0, 0
            for number, data in self._unacknowledged:
                self._transmit(number, data)
                if (size := size + len(data)) > _MOST_RESENT:
                    break

    def close(self) -> None:
        """From now on nothing is sent or delivered."""
        self._closed = True

    def _transmit(self, number: int, data: bytes) -> None:
        if not self._closed:
            self._publish(Frame(self.id, number, self._received, data).written())
