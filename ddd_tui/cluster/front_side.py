"""A front end's way to the lobby: the bus's `Transport`, through a broker."""

import asyncio
import os
import socket
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, TypeVar, cast

from ddd_tui.bus import codec, requests
from ddd_tui.bus.admin_requests import AnnounceAddress
from ddd_tui.bus.lobby_view import SessionView
from ddd_tui.bus.night_view import ProjectorView
from ddd_tui.bus.problems import CLOSING, Problem, ProblemError, ProblemKind
from ddd_tui.bus.transport import Request, Topic, session_of
from ddd_tui.cluster.lobby_watch import LobbyWatch
from ddd_tui.cluster.protocol import Broker, Timing, Verb, read_line, write_line
from ddd_tui.cluster.sessions import SessionMemory
from ddd_tui.cluster.subscriptions import Subscription
from ddd_tui.config.address import ServerAddress
from ddd_tui.runtime.streams import Stream

T = TypeVar("T")

_NO_LOBBY = Problem("admission.no_lobby", kind=ProblemKind.SERVER_AWAY)


@dataclass
class _Pending:
    request: Request[Any]
    reply: "asyncio.Future[Any]"
    was_sent: bool = False
    is_on_channel: bool = False
    silent_ticks: int = 0


class RemoteLobby:
    """Requests wait while the lobby is out of reach, and streams go on when it is back.

    Await `run` beside it: that raises `ProblemError` for a lobby of another version.
    """

    def __init__(self, broker: Broker, timing: Timing) -> None:
        self.memory = SessionMemory()
        self._timing = timing
        self._watch = LobbyWatch(broker, timing, self._take, self._begin_anew, self._note_reach)
        self._name = f"{socket.gethostname()}:{os.getpid()}".encode(errors="replace")
        self._numbers = count(1)
        self._pending: dict[int, _Pending] = {}
        self._subscriptions: dict[int, Subscription] = {}
        self._shared: dict[Topic[Any], int] = {}
        self._address: ServerAddress | None = None
        self._closed = False

    @property
    def reachable(self) -> bool:
        return self._watch.reachable

    async def run(self) -> None:
        try:
            while True:
                self._say_settled()
                self._watch.tick()
                if not self.reachable:
                    self._give_up_waiting()
                await asyncio.sleep(self._timing.tick)
        finally:
            self._watch.close()

    def close(self) -> None:
        """Refuse whatever waits, and all that comes."""
        self._closed = True
        for number in list(self._pending):
            self._settle(number, ProblemError.of(CLOSING))
        for number in list(self._subscriptions):
            self._end(number, CLOSING)

    def announce(self, address: ServerAddress) -> None:
        """To this lobby, and to every later one."""
        self._address = address
        self._tell(AnnounceAddress(address))

    async def request(self, request: Request[T]) -> T:
        self._check_open()
        reply = self._ask(request)
        if isinstance(request, requests.Disconnect) and not self.reachable:
            self._give_up_waiting(ticks=0)
        return cast(T, await reply)

    async def subscribe(self, topic: Topic[T]) -> Stream[T]:
        self._check_open()
        if not (number := self._shared.get(topic)):
            number = next(self._numbers)
            self._subscriptions[number] = Subscription(topic, partial(self._unsubscribe, number))
            if not (session_of(topic) or isinstance(topic, requests.AccessTopic)):
                self._shared[topic] = number
            self._send_waiting()  # so that it overtakes no request
            self._watch.send(write_line(Verb.SUBSCRIBE, number, codec.encode(topic)))
        return await self._subscriptions[number].read()

    def _check_open(self) -> None:
        if self._closed:
            raise ProblemError.of(CLOSING)

    def _ask(self, request: Request[Any]) -> "asyncio.Future[Any]":
        pending = _Pending(request, asyncio.get_running_loop().create_future())
        self._pending[number := next(self._numbers)] = pending
        if self.reachable:
            self._send(number, pending)
        return pending.reply

    def _send(self, number: int, pending: _Pending) -> None:
        verb = Verb.AGAIN if pending.was_sent else Verb.REQUEST
        pending.was_sent = pending.is_on_channel = True
        self._watch.send(write_line(verb, number, codec.encode(pending.request)))

    def _send_waiting(self) -> None:
        for number, pending in self._pending.items() if self.reachable else ():
            if not pending.is_on_channel:
                self._send(number, pending)

    def _say_settled(self) -> None:
        unsettled = next(iter(self._pending), None) or next(self._numbers)
        self._watch.send(write_line(Verb.SETTLED, unsettled, self._name))

    def _tell(self, request: Request[Any]) -> None:
        """A request whose answer nobody needs."""
        self._watch.send(write_line(Verb.REQUEST, next(self._numbers), codec.encode(request)))

    def _unsubscribe(self, number: int) -> None:
        self._end(number)
        self._watch.send(write_line(Verb.UNSUBSCRIBE, number))

    def _take(self, line: bytes) -> None:
        verb, number, data = read_line(line)
        if pending := self._pending.get(number):
            self._answer(number, pending, data)
        elif subscription := self._subscriptions.get(number):
            self._pass_on(number, subscription, verb, data)

    def _answer(self, number: int, pending: _Pending, data: bytes) -> None:
        try:
            answer = codec.decode_answer(pending.request, data)
        except ProblemError as error:
            self._settle(number, error)
        else:
            self.memory.note(pending.request, answer)
            self._settle(number, answer)

    def _pass_on(self, number: int, subscription: Subscription, verb: Verb, data: bytes) -> None:
        if verb is Verb.OPENED:
            subscription.note_opened()
        elif verb is Verb.ENDED:
            self._end(number)
        else:
            try:
                item = codec.decode_answer(subscription.topic, data, subscription.latest)
            except ProblemError as error:
                self._end(number, error.problem)
            else:
                self.memory.note(subscription.topic, item)
                subscription.put(item)

    def _settle(self, number: int, outcome: object) -> None:
        pending = self._pending.pop(number)
        if isinstance(pending.request, requests.Disconnect):
            self.memory.forget(pending.request.session)
        if pending.reply.done():  # its caller was cancelled
            return
        if isinstance(outcome, ProblemError):
            pending.reply.set_exception(outcome)
        else:
            pending.reply.set_result(outcome)

    def _end(self, number: int, refusal: Problem | None = None) -> None:
        subscription = self._subscriptions.pop(number)
        self._shared.pop(subscription.topic, None)
        subscription.end(refusal)

    def _begin_anew(self) -> None:
        """On a new channel, which may lead to a new lobby."""
        self._say_settled()
        if self._address:
            self._tell(AnnounceAddress(self._address))
        for resume in self.memory.sessions.values():
            self._tell(resume)
        for number, subscription in self._subscriptions.items():
            self._watch.send(write_line(Verb.SUBSCRIBE, number, codec.encode(subscription.topic)))
        for pending in self._pending.values():
            pending.is_on_channel = False

    def _note_reach(self) -> None:
        self._send_waiting()
        for each in self._subscriptions.values():
            if isinstance(each.latest, SessionView | ProjectorView):
                each.put(replace(each.latest, reconnecting=not self.reachable))

    def _give_up_waiting(self, ticks: int = 1) -> None:
        """Players wait for the lobby. Somebody who is leaving does not, nor a newcomer for long."""
        patience = self._timing.ticks(self._timing.patience)
        for number, pending in list(self._pending.items()):
            request, session = pending.request, session_of(pending.request) or ""
            pending.silent_ticks += ticks
            if isinstance(request, requests.Disconnect):  # it is still sent, when it can be
                if not pending.reply.done():
                    pending.reply.set_result(self.memory.return_code(session))
                self.memory.forget(session)
            elif session not in self.memory.sessions and pending.silent_ticks > patience:
                if isinstance(request, requests.Connect) and pending.was_sent:
                    self._ask(requests.Disconnect(session)).cancel()
                self._settle(number, ProblemError.of(_NO_LOBBY))
