"""The measures of one process, which have the same names in every role."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TypeVar

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from ddd_tui.bus.commands import Play
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.requests import SendCommand
from ddd_tui.bus.transport import Request, Topic, Transport
from ddd_tui.runtime.readings import Readings
from ddd_tui.runtime.streams import Stream

T = TypeVar("T")

_SAMPLE_SECONDS = 0.1
_STALLED_SECONDS = 10
_DELAYS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


class Measures:
    """Set `read`, and await `sample` beside the server. Another thread may then collect them."""

    def __init__(self) -> None:
        self.read: Callable[[], Readings] = Readings
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._connections = Gauge("ddd_connections", "Connections of players", registry=registry)
        self._games = Gauge("ddd_games", "Games being played", registry=registry)
        self._moves = Counter("ddd_moves", "Moves that people have made", registry=registry)
        self._refusals = Counter(
            "ddd_refusals", "Refused requests and connections", ["reason"], registry=registry
        )
        self._failed_writes = Counter(
            "ddd_failed_writes", "Failures of the database", registry=registry
        )
        self._delay = Histogram(
            "ddd_event_loop_delay_seconds",
            "How late a timer fires",
            buckets=_DELAYS,
            registry=registry,
        )
        self._refusals.labels("admission.full")  # so that the measure is there before any refusal
        self._latest, self._sampled = Readings(), monotonic()

    @property
    def healthy(self) -> bool:
        return self._latest.ready and monotonic() - self._sampled < _STALLED_SECONDS

    def around(self, lobby: Transport) -> Transport:
        return _MeasuredTransport(lobby, self)

    def count_move(self) -> None:
        self._moves.inc()

    def count_refusal(self, problem: Problem) -> None:
        self._refusals.labels(problem.key).inc()

    async def sample(self) -> None:
        """Until cancelled."""
        while True:
            now = self.read()
            self._connections.set(now.connections)
            self._games.set(now.games)
            self._failed_writes.inc(max(now.failed_writes - self._latest.failed_writes, 0))
            self._latest, self._sampled = now, monotonic()
            await asyncio.sleep(_SAMPLE_SECONDS)
            self._delay.observe(max(monotonic() - self._sampled - _SAMPLE_SECONDS, 0))


class _MeasuredTransport:
    """A `Transport` that counts the moves and the refusals that pass through it."""

    def __init__(self, lobby: Transport, measures: Measures) -> None:
        self._lobby, self._measures = lobby, measures

    async def request(self, request: Request[T]) -> T:
        answer = await self._counting_refusal(self._lobby.request(request))
        if isinstance(request, SendCommand) and isinstance(request.command, Play):
            self._measures.count_move()
        return answer

    async def subscribe(self, topic: Topic[T]) -> Stream[T]:
        return await self._counting_refusal(self._lobby.subscribe(topic))

    async def _counting_refusal(self, asking: Awaitable[T]) -> T:
        try:
            return await asking
        except ProblemError as error:
            self._measures.count_refusal(error.problem)
            raise
