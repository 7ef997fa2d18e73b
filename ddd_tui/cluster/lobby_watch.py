"""Finds the lobby by its heartbeat, and keeps a front end's channel to it."""

import secrets
from collections.abc import Callable
from functools import partial

from ddd_tui.bus.problems import ProblemError
from ddd_tui.cluster import protocol
from ddd_tui.cluster.channel import Channel, Frame
from ddd_tui.cluster.protocol import HEARTBEATS, PROBES, Broker, Heartbeat, Timing
from ddd_tui.engine.notation import quoted
from ddd_tui.runtime.log import log


class LobbyWatch:
    """Calls `on_channel` with each new channel, and `on_reach` whenever `reachable` may be new."""

    def __init__(
        self,
        broker: Broker,
        timing: Timing,
        deliver: Callable[[bytes], None],
        on_channel: Callable[[], None],
        on_reach: Callable[[], None],
    ) -> None:
        self.reachable = False
        self._broker, self._timing = broker, timing
        self._deliver, self._on_channel, self._on_reach = deliver, on_channel, on_reach
        self._lobby: Heartbeat | None = None
        self._other_version: str | None = None
        self._channel: Channel | None = None
        self._idle_ticks = 0
        self._id = secrets.token_hex(8)
        self._stop_frames = broker.subscribe(protocol.to_front(self._id), self._hear_frame)
        self._stop_heartbeats = broker.subscribe(HEARTBEATS, self._hear_heartbeat)

    def send(self, line: bytes) -> None:
        """Without a channel it is dropped, and `on_channel` has to make up for it."""
        if self._channel:
            self._channel.send(line)

    def tick(self) -> None:
        """Raises `ProblemError` if the lobby speaks another version."""
        if self._other_version:
            self._probe()  # so that the lobby's log has it too
            facts = {"theirs": quoted(self._other_version), "ours": protocol.version()}
            raise ProblemError("cluster.other_version", **facts)
        silence = self._timing.ticks(self._timing.silence)
        if self._channel:
            self._channel.tick()
            if self.reachable and self._channel.silent_ticks > silence:
                self._set_reachable(False)
        else:
            self._probe()
            self._idle_ticks += 1
            if self._idle_ticks == silence:
                log("lobby-unreachable")

    def close(self) -> None:
        self._stop_heartbeats()
        self._stop_frames()
        if self._channel:
            self._channel.flush()

    def _probe(self) -> None:
        self._broker.publish(PROBES, protocol.version().encode())

    def _hear_heartbeat(self, data: bytes) -> None:
        heard, known = Heartbeat.read(data), self._lobby
        if not heard or (known and heard.lobby == known.lobby):
            return
        # A second lobby that is about to give way, or an echo of the last, is no reason to move.
        if self._channel and self.reachable and self._channel.silent_ticks < 2:
            return
        if heard.version != protocol.version():
            self._other_version = heard.version
        else:
            self._lobby = heard
            self._open_channel(heard.lobby)

    def _open_channel(self, lobby: str) -> None:
        number, publish = 1, partial(self._broker.publish, protocol.to_lobby(lobby))
        if self._channel:
            number, self._channel.broken = self._channel.number + 1, True
        self._channel = Channel(self._id, number, publish, self._deliver)
        self._on_channel()
        self._set_reachable(True)

    def _hear_frame(self, data: bytes) -> None:
        frame, channel = Frame.read(data), self._channel
        if frame and channel and self._lobby and frame.channel == channel.number:
            channel.receive(frame)
            if channel.broken:
                self._open_channel(self._lobby.lobby)
            elif not self.reachable:
                self._set_reachable(True)

    def _set_reachable(self, reachable: bool) -> None:
        self.reachable = reachable
        log("lobby-reached" if reachable else "lobby-unreachable")
        self._on_reach()
