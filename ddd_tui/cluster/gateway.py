"""The lobby's side of one front end: it passes each of its messages to the lobby."""

import asyncio
import math
from contextlib import closing
from functools import partial
from typing import Any

from ddd_tui.bus import codec, requests
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.bus.transport import Request, Topic, Transport
from ddd_tui.cluster.channel import Channel, Frame
from ddd_tui.cluster.protocol import Broker, Verb, read_line, to_front, write_line
from ddd_tui.engine.notation import quoted
from ddd_tui.runtime.log import log_crash
from ddd_tui.runtime.tasks import BackgroundTasks


class Gateway:
    """It outlasts the front end's channels, and so answers a request that comes again only once."""

    def __init__(self, front: str, lobby: Transport, broker: Broker) -> None:
        self.name = front
        self.sessions: set[str] = set()
        self._open = partial(
            Channel, front, publish=partial(broker.publish, to_front(front)), deliver=self._take
        )
        self.channel = self._open(0)
        self._lobby = lobby
        self._tasks = BackgroundTasks()
        self._following: dict[int, asyncio.Task[None]] = {}
        self._asked: dict[int, Request[Any]] = {}
        self._answers: dict[int, bytes] = {}
        self._first_number = math.inf
        """Earlier requests were sent before this gateway began, perhaps to another lobby."""

    def receive(self, frame: Frame) -> None:
        if frame.channel > self.channel.number:
            self.close()
            self.channel = self._open(frame.channel)
        if frame.channel == self.channel.number:
            self.channel.receive(frame)

    def close(self) -> None:
        """Send nothing more. The sessions stay as they are."""
        self.channel.broken = True
        while self._following:
            self._following.popitem()[1].cancel()

    async def end(self) -> None:
        self.close()
        leaving = (self._lobby.request(requests.Disconnect(each)) for each in self.sessions)
        await asyncio.gather(*leaving, return_exceptions=True)

    def _take(self, line: bytes) -> None:
        verb, number, data = read_line(line)
        if verb is Verb.SETTLED:
            self.name = quoted(data.decode(errors="replace"))
            self._forget_below(number)
        elif verb is Verb.UNSUBSCRIBE:
            if task := self._following.pop(number, None):
                task.cancel()
        elif number in self._answers:
            self.channel.send(self._answers[number])
        elif number not in self._asked:
            if verb is Verb.REQUEST:
                self._first_number = min(self._first_number, number)
            try:
                self._pass_on(number, codec.decode(data))
            except codec.CodecError as error:
                self.channel.send(_refusal(number, error))

    def _pass_on(self, number: int, message: Request[Any] | Topic[Any]) -> None:
        if isinstance(message, Topic):
            self._following[number] = self._tasks.start(self._follow(number, message))
            return
        if isinstance(message, requests.Resume) and message.session in self.sessions:
            return
        if isinstance(message, requests.Connect | requests.Resume):
            self.sessions.add(message.session)
        self._asked[number] = message
        self._tasks.start(self._answer(number, message, may_be_done=number < self._first_number))

    def _forget_below(self, settled: int) -> None:
        for number in [each for each in self._answers if each < settled]:
            del self._answers[number]
            if isinstance(request := self._asked.pop(number), requests.Disconnect):
                self.sessions.discard(request.session)

    async def _answer(self, number: int, request: Request[Any], *, may_be_done: bool) -> None:
        try:
            answer = await (self._repeat if may_be_done else self._lobby.request)(request)
            line = write_line(Verb.ANSWER, number, codec.encode_answer(request, answer))
        except Exception as error:
            line = _refusal(number, error)
        self._answers[number] = line
        self.channel.send(line)

    async def _repeat(self, request: Request[Any]) -> Any:
        if not request.repeatable:
            raise ProblemError("lobby.restarted")
        try:
            return await self._lobby.request(request)
        except ProblemError as error:
            if error.problem.kind is not ProblemKind.LATE:  # as a move is that has been played
                raise
        return None

    async def _follow(self, number: int, topic: Topic[Any]) -> None:
        send = self.channel.send
        subscribing = asyncio.ensure_future(self._lobby.subscribe(topic))
        try:
            with closing(await asyncio.shield(subscribing)) as stream:
                send(write_line(Verb.OPENED, number))
                async for item in stream:
                    send(write_line(Verb.ITEM, number, codec.encode_answer(topic, item)))
            send(write_line(Verb.ENDED, number))
        except asyncio.CancelledError:
            subscribing.add_done_callback(_close_stream)
            raise
        except Exception as error:
            send(_refusal(number, error))
        self._following.pop(number, None)


def _refusal(number: int, error: Exception) -> bytes:
    if not isinstance(error, ProblemError):  # one request's fault is no reason to stop the others
        log_crash(error)
    problem = error.problem if isinstance(error, ProblemError) else Problem("session.crashed")
    return write_line(Verb.ANSWER, number, codec.encode_refusal(problem))


def _close_stream(subscribing: "asyncio.Future[Any]") -> None:
    if not (subscribing.cancelled() or subscribing.exception()):
        subscribing.result().close()
