"""The subjects, the heartbeat and the times on which a lobby and its front ends agree."""

import json
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import NamedTuple, Protocol

from ddd_tui.bus import codec

_FORMAT = 2
HEARTBEATS = "ddd.heartbeat"
"""From the lobby to everybody."""
PROBES = "ddd.probe"
"""To any lobby, which answers with a heartbeat. A probe holds its sender's version."""
LARGEST_FRAME = 1 << 17  # a broker's usual limit is 1 MB
LARGEST_MESSAGE = LARGEST_FRAME + 100  # with the frame's head


class Broker(Protocol):
    """Carries bytes. Those of one subject stay in order and come once, but any may be lost."""

    def publish(self, subject: str, data: bytes) -> None:
        """It never waits, and never raises."""

    def subscribe(self, subject: str, receive: Callable[[bytes], None]) -> Callable[[], None]:
        """Gives the function that ends the subscription."""


class Timing(NamedTuple):
    """In seconds. Silence is counted in ticks, so a process that stalls blames nobody else."""

    tick: float = 0.25
    """Between heartbeats, and between a front end's signs of life."""
    silence: float = 1.5
    """Until a front end says that it is reconnecting."""
    cut_off: float = 4.0
    """Until a lobby that cannot hear its own heartbeat logs it."""
    lease: float = 8.0
    """Until a silent front end's players count as gone."""
    patience: float = 6.0
    """Until somebody who is only just connecting is told to come back later."""

    def ticks(self, seconds: float) -> int:
        return max(round(seconds / self.tick), 1)


class Verb(bytes, Enum):
    """The first byte of a line in a channel. A number follows, and then any encoded message."""

    REQUEST = b"R"
    AGAIN = b"G"
    """A request that was sent on an earlier channel, and may have arrived."""
    SETTLED = b"D"
    """No request below this number will come again. The front end's name follows."""
    SUBSCRIBE = b"S"
    UNSUBSCRIBE = b"U"
    ANSWER = b"A"
    """The reply to a request, or the refusal of either."""
    OPENED = b"O"
    ITEM = b"I"
    ENDED = b"E"


class Heartbeat(NamedTuple):
    lobby: str
    """Drawn anew each time that a lobby starts."""
    version: str
    since: float
    """When it started, by which the younger of two lobbies knows to give way."""
    beat: int

    @classmethod
    def read(cls, data: bytes) -> "Heartbeat | None":
        """Later versions keep these fields, and may add more."""
        with suppress(ValueError, TypeError):
            lobby, version, since, beat, *_ = json.loads(data)
            return cls(str(lobby), str(version), float(since), int(beat))
        return None

    def written(self) -> bytes:
        return json.dumps(self).encode()


def version() -> str:
    return f"{_FORMAT}-{codec.fingerprint()}"


def to_lobby(lobby: str) -> str:
    return f"ddd.lobby.{lobby}"


def to_front(front: str) -> str:
    return f"ddd.front.{front}"


class Subjects(NamedTuple):
    """A sample of each kind of subject that a role needs the broker's permission for."""

    published: tuple[str, ...]
    subscribed: tuple[str, ...]


_LOBBY, _FRONT = to_lobby("check"), to_front("check")
LOBBY_SUBJECTS = Subjects((HEARTBEATS, PROBES, _FRONT), (HEARTBEATS, PROBES, _LOBBY))
FRONT_SUBJECTS = Subjects((PROBES, _LOBBY), (HEARTBEATS, _FRONT))
ALL_SUBJECTS = Subjects((HEARTBEATS, PROBES, _FRONT, _LOBBY), (HEARTBEATS, PROBES, _FRONT, _LOBBY))


def write_line(verb: Verb, number: int, message: bytes = b"") -> bytes:
    return b"%s%d %s" % (verb.value, number, message)


def read_line(line: bytes) -> tuple[Verb, int, bytes]:
    head, _, message = line.partition(b" ")
    return Verb(head[:1]), int(head[1:]), message
