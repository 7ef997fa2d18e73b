"""A connection to a NATS server, which is made again whenever it is lost."""

import asyncio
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
from ddd_tui.cluster.nats_credentials import credentials
from ddd_tui.runtime.log import log, log_crash
from ddd_tui.runtime.tasks import first_of

_RETRY_SECONDS = 0.2
_PATIENCE_SECONDS = 2
_MOST_QUEUED = 10_000
_LOST = (errors.Error, OSError, TimeoutError)


class NatsBroker:
    """The cluster's `Broker`. Await `run` beside it. While disconnected, it loses messages."""

    def __init__(self, url: str, environ: Mapping[str, str]) -> None:
        self.name = urlsplit(url).netloc.rpartition("@")[2]
        """Its host and port, which unlike the URL can hold no password."""
        if "@" in url:
            log("credentials-on-command-line", better="NATS_USER,NATS_PASSWORD")
        self._url = url
        self._options = credentials(url, environ)
        self._client: Client | None = None
        self._has_connected = False
        self._tried = asyncio.Event()
        self._trouble: str | None = None
        self._receivers: dict[object, tuple[str, Callable[[bytes], None]]] = {}
        self._subscribed: dict[object, Subscription] = {}
        self._queue: deque[Callable[[Client], Awaitable[None]]] = deque()
        self._queued = asyncio.Event()

    def publish(self, subject: str, data: bytes) -> None:
        if len(self._queue) < _MOST_QUEUED:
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
        """Until cancelled. Raises `ProblemError` if the broker refuses this process at the start.

        Later a refusal is logged and tried again, since the broker may only be badly restarted.
        """
        while True:
            client, closed = Client(), asyncio.Event()
            try:
                await self._connect(client, closed)
                self._tried.set()
                _heed_cancellation()
                await first_of(self._work(client), _until(closed))
                self._report("broker-unreachable", "lost")
            except _LOST as error:
                self._note_failure(error)
                self._tried.set()
            finally:
                await self._hang_up(client)
            _heed_cancellation()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _connect(self, client: Client, closed: asyncio.Event) -> None:
        async def note_closed() -> None:
            closed.set()

        async def note_error(error: Exception) -> None:
            if "permissions violation" in str(error).lower():
                self._report("broker-refused", "permissions")

        # nats-py's own reconnection would try a wrong password for ever, and say nothing.
        await client.connect(
            self._url,
            allow_reconnect=False,
            max_reconnect_attempts=1,
            reconnect_time_wait=0,
            connect_timeout=_PATIENCE_SECONDS,
            ping_interval=_PATIENCE_SECONDS,
            max_outstanding_pings=2,
            closed_cb=note_closed,
            error_cb=note_error,
            **self._options,
        )
        self._client, self._has_connected, self._trouble = client, True, None
        self._queue.extend(partial(self._subscribe, key) for key in self._receivers)
        log("broker-connected", broker=self.name)

    async def _work(self, client: Client) -> None:
        while True:
            self._queued.clear()
            while self._queue:
                await self._queue.popleft()(client)
            _heed_cancellation()
            await self._queued.wait()

    async def _hang_up(self, client: Client) -> None:
        with suppress(*_LOST):
            async with asyncio.timeout(_RETRY_SECONDS):
                while self._queue and client.is_connected:  # a last word, as at a shutdown
                    await self._queue.popleft()(client)
                await client.close()
        self._client = None
        self._queue.clear()
        self._subscribed.clear()

    def _do(self, job: Callable[[Client], Awaitable[None]]) -> None:
        if self._client:
            self._queue.append(job)
            self._queued.set()

    async def _subscribe(self, key: object, client: Client) -> None:
        async def hear(message: Msg) -> None:
            try:
                if key in self._receivers:
                    self._receivers[key][1](message.data)
            except Exception as error:  # nats-py would pass it to `error_cb`, without its place
                log_crash(error)

        if key in self._receivers:
            self._subscribed[key] = await client.subscribe(self._receivers[key][0], cb=hear)

    async def _unsubscribe(self, key: object, client: Client) -> None:
        if subscription := self._subscribed.pop(key, None):
            await subscription.unsubscribe()

    def _note_failure(self, error: Exception) -> None:
        if isinstance(error, ssl.SSLError):
            refusal = ProblemError("cluster.bad_tls", broker=self.name, reason=error.reason)
        elif "authorization" in str(error).lower() or "authentication" in str(error).lower():
            refusal = ProblemError("cluster.bad_credentials", broker=self.name)
        elif isinstance(error, errors.SecureConnRequiredError | errors.SecureConnWantedError):
            refusal = ProblemError("cluster.bad_tls", broker=self.name, reason=error)
        else:
            self._report("broker-unreachable", type(error).__name__)
            return
        if not self._has_connected:
            raise refusal from None
        self._report("broker-refused", refusal.problem.key)

    def _report(self, event: str, why: str) -> None:
        if self._trouble != event:
            self._trouble = event
            log(event, broker=self.name, why=why)


def _heed_cancellation() -> None:
    """nats-py swallows one that comes while it connects or flushes."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError


async def _until(event: asyncio.Event) -> None:
    await event.wait()
