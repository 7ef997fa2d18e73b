"""One visit to a room, as a screen or the line mode holds it."""

from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import Self

from ddd_tui.bus import requests
from ddd_tui.bus.commands import Command
from ddd_tui.bus.link import Reply
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import ClosedView, RoomOptions, RoomView
from ddd_tui.bus.transport import Transport
from ddd_tui.bus.updates import Updated
from ddd_tui.runtime.streams import Stream
from ddd_tui.runtime.tasks import BackgroundTasks


class RoomClient:
    """Iterating gives the room's views after `view`, in order, the last with a `ClosedView`.

    There is one stream, so one reader at a time: a screen hands the client on to the next.
    Requests are sent at once and in order, and each `Reply` gives the refusal, if there is one.
    """

    def __init__(
        self,
        transport: Transport,
        topic: requests.RoomTopic,
        sending: BackgroundTasks,
        reconnecting: Callable[[], bool],
    ) -> None:
        self.view = RoomView("", RoomOptions(), ClosedView())
        """The one that was read last."""
        self.new_update: Updated | None = None
        """The table's update in `view`, unless the view before had it too."""
        self._transport = transport
        self._topic = topic
        self._visit = (topic.session, topic.visit)
        self._sending = sending
        self._reconnecting = reconnecting
        self._stream: Stream[RoomView] | None = None
        self._read_at = monotonic()

    @property
    def closed(self) -> bool:
        return isinstance(self.view.stage, ClosedView)

    @property
    def seconds_left(self) -> int | None:
        """The room's countdown as it stands now, rounded up. Without a lobby, none runs."""
        if self.view.seconds_left is None or self._reconnecting():
            return None
        return max(ceil(self.view.seconds_left - (monotonic() - self._read_at)), 0)

    def send(self, command: Command) -> Reply:
        return self._ask(requests.SendCommand(*self._visit, command))

    def say(self, text: str) -> Reply:
        return self._ask(requests.Say(*self._visit, text))

    def add_word(self, word: str) -> Reply:
        return self._ask(requests.AddWord(*self._visit, word))

    def ready(self) -> Reply:
        return self._ask(requests.Ready(*self._visit))

    def rematch(self) -> Reply:
        return self._ask(requests.Rematch(*self._visit))

    def leave(self) -> Reply:
        """Does no harm if the visit has ended already."""
        return self._ask(requests.LeaveRoom(*self._visit))

    async def read(self) -> RoomView:
        """Wait for the next view, and make it `view`."""
        view = await self._next_view()
        old, new = self.view.update, view.update
        repeated = old and new and (old.revision, old.view) == (new.revision, new.view)
        self.new_update = None if repeated else new
        self.view, self._read_at = view, monotonic()
        return view

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> RoomView:
        if self.closed:
            raise StopAsyncIteration
        return await self.read()

    async def _next_view(self) -> RoomView:
        """A stream that ends without a `ClosedView` is only a gap, so it is subscribed again."""
        while not (self._stream and (view := await anext(self._stream, None))):
            try:
                self._stream = await self._transport.subscribe(self._topic)
            except ProblemError as error:
                return RoomView(self.view.code, self.view.options, ClosedView(error.problem))
        return view

    def _ask(self, request: requests.RoomRequest) -> Reply:
        async def refusal() -> Problem | None:
            try:
                await self._transport.request(request)
            except ProblemError as error:
                return error.problem
            return None

        return self._sending.start(refusal())
