"""The lobby's side of one front end's channel: it passes each message to the lobby."""

import asyncio
from contextlib import closing, suppress
from typing import Any

from ddd_tui.bus import codec, requests
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.transport import Request, Topic, Transport
from ddd_tui.cluster.channel import Channel
from ddd_tui.cluster.protocol import Broker, Timing, Verb, read_line, to_front, write_line
from ddd_tui.runtime.log import log_crash
from ddd_tui.runtime.tasks import BackgroundTasks


class Gateway:
    """Its sessions are leased: `end` disconnects those that no other channel has resumed.

    All gateways share `leases`, which has each session's channel.
    """

    def __init__(
        self, id_: str, lobby: Transport, broker: Broker, timing: Timing, leases: dict[str, str]
    ) -> None:
        subject = to_front(id_)
        self.channel = Channel(id_, timing, lambda data: broker.publish(subject, data), self._take)
        self._leases = leases
        self._lobby = lobby
        self._tasks = BackgroundTasks()
        self._following: dict[int, asyncio.Task[None]] = {}

    @property
    def sessions(self) -> list[str]:
        return [session for session, channel in self._leases.items() if channel == self.channel.id]

    def close(self) -> None:
        """Send nothing more. The sessions stay as they are, for a lobby that is about to stop."""
        self.channel.close()
        for task in self._following.values():
            task.cancel()

    async def end(self) -> None:
        self.close()
        await self._tasks.finish()  # a session may still be beginning
        for session in self.sessions:
            if self._leases.get(session) == self.channel.id:  # it may have moved during the last
                del self._leases[session]
                with suppress(ProblemError):
                    await self._lobby.request(requests.Disconnect(session))

    def _take(self, line: bytes) -> None:
        verb, number, data = read_line(line)
        if verb is Verb.UNSUBSCRIBE:
            if task := self._following.pop(number, None):
                task.cancel()
            return
        try:
            message = codec.decode(data)
        except codec.CodecError as error:
            self._refuse(number, error)
            return
        if isinstance(message, Topic):
            self._following[number] = self._tasks.start(self._follow(number, message))
            return
        if isinstance(message, requests.Connect | requests.Resume):
            self._leases[message.session] = self.channel.id
        elif isinstance(message, requests.Disconnect):
            self._leases.pop(message.session, None)
        self._tasks.start(self._answer(number, message))

    async def _answer(self, number: int, request: Request[Any]) -> None:
        try:
            answer = codec.encode_answer(request, await self._lobby.request(request))
        except Exception as error:
            self._refuse(number, error)
        else:
            self.channel.send(write_line(Verb.ANSWER, number, answer))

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
            self._refuse(number, error)
        finally:
            self._following.pop(number, None)

    def _refuse(self, number: int, error: Exception) -> None:
        if isinstance(error, ProblemError):
            problem = error.problem
        else:  # one request's fault is no reason to stop the others
            log_crash(error)
            problem = Problem("session.crashed")
        self.channel.send(write_line(Verb.ANSWER, number, codec.encode_refusal(problem)))


def _close_stream(subscribing: "asyncio.Future[Any]") -> None:
    if not (subscribing.cancelled() or subscribing.exception()):
        subscribing.result().close()
