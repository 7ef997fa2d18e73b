"""Brokers for a lobby and its front ends: a real NATS server, and one that misbehaves."""

import asyncio
import json
import re
import subprocess
from collections import defaultdict, deque
from contextlib import asynccontextmanager, contextmanager
from random import Random

from ddd_tui.cluster.front_side import RemoteLobby
from ddd_tui.cluster.lobby_side import offering
from ddd_tui.cluster.nats_broker import NatsBroker
from ddd_tui.cluster.protocol import Timing
from tests.support.tables import running

QUICK = Timing(tick=0.005, silence=2, cut_off=60, lease=60, patience=10)
TOKEN = {"NATS_TOKEN": "s3cret"}
PASSWORD = {"NATS_USER": "derby", "NATS_PASSWORD": "s3cret"}


class UnreliableBroker:
    """Delays and loses messages, by seeded lots. While it is `down` it loses them all."""

    def __init__(self, faults=0.03, seed=0):
        self.down = lambda subject: False
        self.carried = []
        self._faults, self._lots = faults, Random(seed)
        self._receivers, self._under_way = defaultdict(list), defaultdict(deque)

    def publish(self, subject, data):
        self.carried.append(data)
        if not (self._lots.random() < self._faults or self.down(subject)):
            self._under_way[subject].append(data)
            delay = self._lots.uniform(0, 0.004) if self._lots.random() < 0.1 else 0
            asyncio.get_running_loop().call_later(delay, self._deliver, subject)

    def subscribe(self, subject, receive):
        self._receivers[subject].append(receive)
        return lambda: self._receivers[subject].remove(receive)

    def _deliver(self, subject):
        data = self._under_way[subject].popleft()
        for receive in list(self._receivers[subject]):
            receive(data)


def with_permissions(**permissions):
    """The configuration of a server that has one user, who logs in with `PASSWORD`."""
    user = {"user": "derby", "password": "s3cret", "permissions": permissions}
    return json.dumps({"authorization": {"users": [user]}}, indent=1)


@contextmanager
def nats_server(*flags, port=-1):
    """A process on loopback, with its `url` and `port`. Without flags, it asks for `TOKEN`."""
    flags = map(str, flags or ("--auth", TOKEN["NATS_TOKEN"]))
    command = ["nats-server", "--addr", "127.0.0.1", "--port", str(port), *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            listening = (re.search(r"client connections on \S+:(\d+)", l_) for l_ in process.stderr)
            process.port = int(next(filter(None, listening))[1])
            process.url = f"nats://127.0.0.1:{process.port}"
            yield process
        finally:
            process.kill()


@asynccontextmanager
async def front_on(broker, timing=QUICK):
    front = RemoteLobby(broker, timing)
    task = asyncio.create_task(front.run())
    try:
        yield front
    finally:
        front.close()
        task.cancel()
        await asyncio.wait([task])


@asynccontextmanager
async def lobby_on(broker, service, timing=QUICK, on_contact=lambda *_: None):
    async with offering(service, broker, timing, on_contact) as offered:
        task = asyncio.create_task(offered.run())
        try:
            yield offered
        finally:
            task.cancel()
            await asyncio.wait([task])


@asynccontextmanager
async def through_faults(service):
    broker = UnreliableBroker()
    async with lobby_on(broker, service), front_on(broker) as front:
        yield front


@asynccontextmanager
async def through_nats(url, service):
    brokers, timing = [NatsBroker(url, TOKEN), NatsBroker(url, TOKEN)], QUICK._replace(tick=0.01)
    async with (
        running(*(broker.run() for broker in brokers)),
        lobby_on(brokers[0], service, timing),
        front_on(brokers[1], timing) as front,
    ):
        yield front
