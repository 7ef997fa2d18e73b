"""A connection to a NATS server, which is made again whenever it is lost."""

import asyncio
import re
import ssl
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

from nats import errors
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from ddd_tui.bus.problems import ProblemError
from ddd_tui.cluster import nats_probe, protocol
from ddd_tui.cluster.nats_credentials import credentials, tls_refusal
from ddd_tui.cluster.protocol import Subjects
from ddd_tui.runtime.log import log, log_crash
from ddd_tui.runtime.tasks import BackgroundTasks, first_of

_RETRY_SECONDS = 0.2
_RETRY_REFUSED_SECONDS = 1
_CONNECT_SECONDS = 2
_PING_SECONDS = 1
_PONG_SECONDS = 4
_RECHECK_SECONDS = 5
_MOST_UNSENT = 1 << 25
_LOST = (errors.Error, OSError)
_BAD_CREDENTIALS = re.compile("authorization|authentication (expired|revoked)", re.IGNORECASE)
_FORBIDDEN = re.compile(r'permissions violation for (\w+) to "?([\w.]+)', re.IGNORECASE)


class NatsBroker:
    """The cluster's `Broker`. Await `run` beside it. While disconnected, it loses messages.

    It uses no server that lets anybody in, or that forbids one of `subjects`.
    """

    def __init__(
        self, url: str, environ: Mapping[str, str], subjects: Subjects = protocol.ALL_SUBJECTS
    ) -> None:
        self.name = urlsplit(url).netloc.rpartition("@")[2]
        """Its host and port, which unlike the URL can hold no password."""
        if "@" in url:
            log("credentials-on-command-line", better="NATS_USER,NATS_PASSWORD")
        self._url, self._environ, self._subjects = url, environ, subjects
        self._options = credentials(url, environ)
        self._client: Client | None = None
        self._has_connected = False
        self._tried = asyncio.Event()
        self._trouble: tuple[str, str] | None = None
        self._receivers: dict[object, tuple[str, Callable[[bytes], None]]] = {}
        self._subscribed: dict[object, Subscription] = {}
        self._queue: deque[Callable[[Client], Awaitable[None]]] = deque()
        self._queued = asyncio.Event()
        self._closing = BackgroundTasks()

    def publish(self, subject: str, data: bytes) -> None:
        if self._client and self._client.pending_data_size < _MOST_UNSENT:
            self._do(lambda client: client.publish(subject, data))

    def subscribe(self, subject: str, receive: Callable[[bytes], None]) -> Callable[[], None]:
        def unsubscribe() -> None:
            self._receivers.pop(key, None)
            self._do(partial(self._unsubscribe, key))

        self._receivers[key := object()] = subject, receive
        self._do(partial(self._subscribe, key))
        return unsubscribe

    async def until_tried(self) -> None:
        """Until `run` has connected, or has found the broker away. A refusal ends `run` instead."""
        await self._tried.wait()

    async def run(self) -> None:
        """Until cancelled. Raises `ProblemError` if either side refuses the other at the start.

        Later a refusal is logged and tried again, since the broker may only be badly restarted.
        """
        while True:
            client, pause = Client(), _RETRY_SECONDS
            try:
                await self._use(client)
            except (*_LOST, ProblemError) as error:
                if not (refusal := self._refusal(error)):
                    self._report("broker-unreachable", why=type(error).__name__)
                elif self._has_connected:
                    self._report("broker-refused", why=refusal.problem.key, **refusal.problem.facts)
                    pause = _RETRY_REFUSED_SECONDS
                else:
                    raise refusal from None
                self._tried.set()
            finally:
                await self._hang_up(client)
            _heed_cancellation()
            await asyncio.sleep(pause)

    async def _use(self, client: Client) -> None:
        """Connects, and carries messages. It ends only by raising the reason."""
        faults = asyncio.Queue[Exception]()
        await nats_probe.check_safety(self._url, self.name, insists_on_tls="tls" in self._options)
        await self._connect(client, faults)
        await first_of(_raise_first(faults), self._try_subjects(client))
        _heed_cancellation()
        self._client, self._has_connected, self._trouble = client, True, None
        self._subscribed.clear()
        self._queue.extend(partial(self._subscribe, key) for key in self._receivers)
        log("broker-connected", broker=self.name)
        self._tried.set()
        await first_of(_raise_first(faults), self._work(client), _ping(client), self._recheck())

    async def _connect(self, client: Client, faults: asyncio.Queue[Exception]) -> None:
        async def note_closed() -> None:
            faults.put_nowait(client.last_error or errors.ConnectionClosedError())

        async def note_error(error: Exception) -> None:
            if isinstance(error, OSError) or _FORBIDDEN.search(str(error)):
                faults.put_nowait(error)

        self._options = credentials(self._url, self._environ)  # a certificate may have been renewed
        try:
            await client.connect(
                self._url,
                # nats-py's own reconnection would try a wrong password for ever, and say nothing.
                allow_reconnect=False,
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                connect_timeout=_CONNECT_SECONDS,
                pending_size=0,  # past any other size, `publish` waits for a frozen broker for ever
                closed_cb=note_closed,
                error_cb=note_error,
                **self._options,
            )
        except ConnectionError:
            await nats_probe.check_certificate(self._url, self._options.get("tls"))
            raise
        if client.max_payload < protocol.LARGEST_MESSAGE:
            raise ProblemError("cluster.small_payload", broker=self.name, size=client.max_payload)

    async def _try_subjects(self, client: Client) -> None:
        """A broker tells of a missing permission only when it is needed, so each is used once."""
        for subject in self._subjects.subscribed:
            await (await client.subscribe(subject)).unsubscribe()
        for subject in self._subjects.published:
            await client.publish(subject, protocol.version().encode())  # as a probe, it is harmless
        for _ in range(2):  # the first ping can overtake what was published
            await client.flush(_PONG_SECONDS)

    async def _work(self, client: Client) -> None:
        while True:
            self._queued.clear()
            while self._queue:
                await self._queue.popleft()(client)
            _heed_cancellation()
            await self._queued.wait()

    async def _recheck(self) -> None:
        """A broker that reloads its configuration can stop asking, and keep its connections."""
        while True:
            await asyncio.sleep(_RECHECK_SECONDS)
            with suppress(OSError):  # whether it is there is for the pings to say
                if not await nats_probe.asks_for_credentials(self._url, self._options.get("tls")):
                    raise ProblemError("cluster.open_broker", broker=self.name)

    async def _hang_up(self, client: Client) -> None:
        last_words, self._client = list(self._queue), None  # as at a shutdown
        self._queue.clear()

        async def close() -> None:
            with suppress(*_LOST):
                for job in last_words:
                    await job(client)
            with suppress(*_LOST):
                await client.close()

        # Closing waits for a frozen broker. If it were cancelled, the socket would stay open.
        await asyncio.wait([self._closing.start(close())], timeout=_RETRY_SECONDS)

    def _do(self, job: Callable[[Client], Awaitable[None]]) -> None:
        if self._client:
            self._queue.append(job)
            self._queued.set()

    async def _subscribe(self, key: object, client: Client) -> None:
        async def hear(message: Msg) -> None:
            try:
                if key in self._receivers and client is self._client:
                    self._receivers[key][1](message.data)
            except Exception as error:  # nats-py would pass it to `error_cb`, without its place
                log_crash(error)

        if key in self._receivers:
            self._subscribed[key] = await client.subscribe(self._receivers[key][0], cb=hear)

    async def _unsubscribe(self, key: object, client: Client) -> None:
        if subscription := self._subscribed.pop(key, None):
            await subscription.unsubscribe()

    def _refusal(self, error: Exception) -> ProblemError | None:
        """`None` for an error that only means that the broker is away."""
        if isinstance(error, ProblemError):
            return error
        if isinstance(error, ssl.SSLError):
            return tls_refusal(error, self.name, self._environ)
        if isinstance(error, errors.SecureConnWantedError):
            return ProblemError("cluster.no_tls", broker=self.name)
        if forbidden := _FORBIDDEN.search(str(error)):
            is_publish = forbidden[1].lower() == "publish"
            key = "cluster.may_not_publish" if is_publish else "cluster.may_not_subscribe"
            return ProblemError(key, broker=self.name, subject=forbidden[2])
        if _BAD_CREDENTIALS.search(str(error)):
            return ProblemError("cluster.bad_credentials", broker=self.name)
        return None

    def _report(self, event: str, **facts: object) -> None:
        """Once, however often it is tried again."""
        if self._trouble != (trouble := (event, str(facts["why"]))):
            self._trouble = trouble
            log(event, **{"broker": self.name} | facts)


async def _ping(client: Client) -> None:
    """nats-py's own pings end in closing the connection, which a frozen broker holds up."""
    while True:
        await asyncio.sleep(_PING_SECONDS)
        await client.flush(_PONG_SECONDS)
        _heed_cancellation()


async def _raise_first(faults: asyncio.Queue[Exception]) -> None:
    raise await faults.get()


def _heed_cancellation() -> None:
    """nats-py swallows one that comes while it connects or flushes."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
