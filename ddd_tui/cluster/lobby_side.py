"""Offers a lobby to front ends, and makes sure that it is the only one on its broker."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import lru_cache

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.transport import Transport
from ddd_tui.cluster import protocol
from ddd_tui.cluster.channel import RESET, Frame
from ddd_tui.cluster.gateway import Gateway
from ddd_tui.cluster.protocol import HEARTBEATS, PROBES, Broker, Heartbeat, Timing
from ddd_tui.engine.notation import quoted
from ddd_tui.runtime.log import log
from ddd_tui.runtime.tasks import BackgroundTasks

_PROBES_HEARD = 3
_PROBE_SECONDS = 0.04
_STRAY_BEATS = 3
"""So many heartbeats of a lobby that has just stopped may still be on their way."""
MOST_UNACKNOWLEDGED = 1 << 26
"""Bytes kept for one front end. Beyond that it loses its lease, and has to resume its sessions."""


async def until_alone(broker: Broker, earlier: str | None = None) -> None:
    """Wait until the broker carries messages. Raises `ProblemError` if another lobby is on it.

    `earlier` is this process's last lobby, whose heartbeats a frozen broker may still hold.
    """
    own = f"{protocol.version()} {secrets.token_hex(8)}".encode()
    heard: list[bool] = []
    beats: list[Heartbeat | None] = []
    with ExitStack() as stack:
        stack.callback(broker.subscribe(PROBES, lambda data: heard.append(data == own)))
        stack.callback(
            broker.subscribe(HEARTBEATS, lambda data: beats.append(Heartbeat.read(data)))
        )
        while sum(heard) < _PROBES_HEARD:
            broker.publish(PROBES, own)
            await asyncio.sleep(_PROBE_SECONDS)
    if any(beat and beat.lobby != earlier for beat in beats):
        raise ProblemError("cluster.second_lobby")


class LobbyOnBroker:
    """Get one from `offering`, and await `run`."""

    def __init__(self, lobby: Transport, broker: Broker, timing: Timing) -> None:
        self.heartbeat = Heartbeat(secrets.token_hex(8), protocol.version(), time.time(), 0)
        self.gateways: dict[str, Gateway] = {}
        self._lobby, self._broker, self._timing = lobby, broker, timing
        self._leases: dict[str, str] = {}
        self._ended: set[str] = set()
        self._ending = BackgroundTasks()
        self._unheard_ticks = 0
        self._rivals_beats: set[int] = set()
        self._refuse_once: Callable[[str], None] = lru_cache(16)(_log_refusal)

    async def run(self) -> None:
        """Returns if the broker stops carrying messages. Raises if there is an older lobby."""
        timing = self._timing
        while self._unheard_ticks < timing.ticks(timing.cut_off):
            if len(self._rivals_beats) > _STRAY_BEATS:
                raise ProblemError("cluster.second_lobby")
            self._beat()
            self._unheard_ticks += 1
            for gateway in list(self.gateways.values()):
                gateway.channel.tick()
                is_silent = gateway.channel.silent_ticks > timing.ticks(timing.lease)
                if is_silent or gateway.channel.unacknowledged_bytes > MOST_UNACKNOWLEDGED:
                    self._end_lease(gateway)
            await asyncio.sleep(timing.tick)

    def listen(self, stack: ExitStack) -> None:
        for subject, receive in (
            (protocol.to_lobby(self.heartbeat.lobby), self._hear_frame),
            (HEARTBEATS, self._hear_heartbeat),
            (PROBES, self._hear_probe),
        ):
            stack.callback(self._broker.subscribe(subject, receive))

    async def close(self) -> None:
        for gateway in self.gateways.values():
            gateway.channel.flush()
            gateway.close()
        await self._ending.finish()

    def _beat(self) -> None:
        self.heartbeat = self.heartbeat._replace(beat=self.heartbeat.beat + 1)
        self._broker.publish(HEARTBEATS, self.heartbeat.written())

    def _hear_probe(self, data: bytes) -> None:
        self._beat()
        if (version := data.decode(errors="replace").partition(" ")[0]) != self.heartbeat.version:
            self._refuse_once(quoted(version))

    def _hear_heartbeat(self, data: bytes) -> None:
        own, heard = self.heartbeat, Heartbeat.read(data)
        if heard and heard.lobby == own.lobby:
            self._unheard_ticks = 0
        elif heard and (heard.since, heard.lobby) < (own.since, own.lobby):
            self._rivals_beats.add(heard.beat)

    def _hear_frame(self, data: bytes) -> None:
        if not (frame := Frame.read(data)):
            return
        if (id_ := frame.channel) in self._ended:
            self._broker.publish(protocol.to_front(id_), Frame(id_, RESET, 0).written())
            return
        if id_ not in self.gateways:
            self.gateways[id_] = Gateway(id_, self._lobby, self._broker, self._timing, self._leases)
            log("front-joined", channel=id_)
        self.gateways[id_].channel.receive(frame)

    def _end_lease(self, gateway: Gateway) -> None:
        id_ = gateway.channel.id
        log("front-lost", channel=id_, sessions=len(gateway.sessions))
        self._ended.add(id_)
        self._ending.start(self.gateways.pop(id_).end())


@asynccontextmanager
async def offering(
    lobby: Transport, broker: Broker, timing: Timing
) -> AsyncIterator[LobbyOnBroker]:
    """Leave it before the lobby stops, so that front ends wait for the next and hear no goodbye."""
    offered = LobbyOnBroker(lobby, broker, timing)
    with ExitStack() as stack:
        offered.listen(stack)
        try:
            yield offered
        finally:
            stack.close()
            await offered.close()


def _log_refusal(version: str) -> None:
    log("front-refused", version=version, own=protocol.version())
