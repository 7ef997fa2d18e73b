"""The lobby's whole interface: requests that get one reply, and topics that can be followed."""

from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar

from ddd_tui.runtime.streams import Stream

T = TypeVar("T")


@dataclass(frozen=True)
class Request(Generic[T]):
    """A message to the lobby, whose reply is a `T` or a refusal."""

    repeatable: ClassVar[bool] = True
    """Whether it may be sent to a restarted lobby, if the last one may have carried it out."""


@dataclass(frozen=True)
class SessionRequest(Request[T]):
    """A request from one connection. Those of one session are answered in the order sent."""

    session: str


@dataclass(frozen=True)
class ReadingRequest(SessionRequest[T]):
    """It changes nothing, so a client that has no session may name its device instead."""


@dataclass(frozen=True)
class Topic(Generic[T]):
    """Something to follow, whose every item is a `T` that holds its whole state."""


class Transport(Protocol):
    """Carries messages to a lobby. Both methods raise `ProblemError` if it refuses."""

    async def request(self, request: Request[T]) -> T:
        """Once sent, a request is carried out even if its caller is cancelled."""

    async def subscribe(self, topic: Topic[T]) -> Stream[T]:
        """The state now, and after each change. Close the stream to unsubscribe.

        A stream may skip items, or end early. Subscribing again makes up for either.
        """


def session_of(message: object) -> str | None:
    """The session that a request or a topic belongs to, if any."""
    return getattr(message, "session", None)
