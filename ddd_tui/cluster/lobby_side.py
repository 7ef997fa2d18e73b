"""Offers a lobby to front ends, and makes sure that it is the only one on its broker."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import lru_cache

from ddd_tui.bus.admin_requests import FrontSummary
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.transport import Transport
from ddd_tui.cluster import protocol
from ddd_tui.cluster.channel import Frame
from ddd_tui.cluster.gateway import Gateway
from ddd_tui.cluster.protocol import HEARTBEATS, PROBES, Broker, Heartbeat, Timing
from ddd_tui.engine.notation import quoted
from ddd_tui.runtime.log import log
from ddd_tui.runtime.tasks import BackgroundTasks
from ddd_tui.runtime.timers import OneShotTimer

OnContact = Callable[[float, tuple[FrontSummary, ...]], None]
"""Given the seconds within which the next contact is due, and the front ends."""

_PROBES_HEARD = 3
_PROBE_SECONDS = 0.04
_BUSY_SESSIONS, _BATCH_SECONDS = 200, 0.03
_FULL_BATCH = 900  # so many sessions fill a batch in that time, and more fill it sooner
_STRAY_BEATS = 3
"""So many heartbeats of a lobby that has just stopped may still be on their way."""


async def until_alone(broker: Broker) -> None:
    """Wait until the broker carries messages. Raises `ProblemError` if another lobby is on it."""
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
    if any(beats):
        raise ProblemError("cluster.second_lobby")


class LobbyOnBroker:
    """Get one from `offering`, and await `run`. `on_contact` is called when it hears itself."""

    def __init__(
        self, lobby: Transport, broker: Broker, timing: Timing, on_contact: OnContact
    ) -> None:
        self.heartbeat = Heartbeat(secrets.token_hex(8), protocol.version(), time.time(), 0)
        self.gateways: dict[str, Gateway] = {}
        self._lobby, self._broker, self._timing = lobby, broker, timing
        self._on_contact = on_contact
        self._ending = BackgroundTasks()
        self._unread: list[bytes] = []
        self._reading = OneShotTimer()
        self._unheard_ticks = 0
        self._rivals_beats: set[int] = set()
        self._refuse_once: Callable[[str], None] = lru_cache(16)(_log_refusal)

    async def run(self) -> None:
        """Until cancelled. Raises `ProblemError` if there is an older lobby."""
        timing = self._timing
        while len(self._rivals_beats) <= _STRAY_BEATS:
            self._unheard_ticks += 1
            if self._unheard_ticks == timing.ticks(timing.cut_off):
                log("lobby-paused")
            if self._is_cut_off:  # so that it gives way to any that has come meanwhile
                self.heartbeat = self.heartbeat._replace(since=time.time())
            self._beat()
            for front, gateway in () if self._is_cut_off else list(self.gateways.items()):
                gateway.channel.tick()
                if gateway.channel.silent_ticks > timing.ticks(timing.lease):
                    log("front-lost", front=gateway.name, sessions=len(gateway.sessions))
                    self._ending.start(self.gateways.pop(front).end())
            await asyncio.sleep(timing.tick)
        raise ProblemError("cluster.second_lobby")

    def listen(self, stack: ExitStack) -> None:
        for subject, receive in (
            (protocol.to_lobby(self.heartbeat.lobby), self._hear_frame),
            (HEARTBEATS, self._hear_heartbeat),
            (PROBES, self._hear_probe),
        ):
            stack.callback(self._broker.subscribe(subject, receive))

    async def close(self) -> None:
        self._reading.cancel()
        for gateway in self.gateways.values():
            gateway.channel.flush()
            gateway.close()
        await self._ending.finish()

    @property
    def _is_cut_off(self) -> bool:
        return self._unheard_ticks >= self._timing.ticks(self._timing.cut_off)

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
            self._note_contact()
        elif heard and (heard.since, heard.lobby) < (own.since, own.lobby):
            self._rivals_beats.add(heard.beat)

    def _note_contact(self) -> None:
        if self._is_cut_off:
            log("lobby-resumed")
            for gateway in self.gateways.values():  # their silence was not their fault
                gateway.channel.silent_ticks = 0
        self._unheard_ticks, tick = 0, self._timing.tick
        fronts = (
            FrontSummary(each.name, len(each.sessions), int(each.channel.silent_ticks * tick))
            for each in self.gateways.values()
        )
        self._on_contact(1.2 * tick, tuple(fronts))

    def _hear_frame(self, data: bytes) -> None:
        """A busy lobby takes its moves in batches, which cost it far less than one at a time."""
        self._unread.append(data)
        sessions = sum(len(each.sessions) for each in self.gateways.values())
        if sessions < _BUSY_SESSIONS:
            self._read_frames()
        elif self._reading.due is None:
            self._reading.set(_BATCH_SECONDS * min(1, _FULL_BATCH / sessions), self._read_frames)

    def _read_frames(self) -> None:
        unread, self._unread = self._unread, []
        for frame in filter(None, map(Frame.read, unread)):
            if frame.front not in self.gateways:
                self.gateways[frame.front] = Gateway(frame.front, self._lobby, self._broker)
                log("front-joined")
            self.gateways[frame.front].receive(frame)


@asynccontextmanager
async def offering(
    lobby: Transport, broker: Broker, timing: Timing, on_contact: OnContact
) -> AsyncIterator[LobbyOnBroker]:
    """Leave it before the lobby stops, so that front ends wait for the next and hear no goodbye."""
    offered = LobbyOnBroker(lobby, broker, timing, on_contact)
    with ExitStack() as stack:
        offered.listen(stack)
        try:
            yield offered
        finally:
            stack.close()
            await offered.close()


def _log_refusal(version: str) -> None:
    log("front-refused", version=version, own=protocol.version())
