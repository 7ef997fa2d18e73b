"""One SSH connection, from its first byte to its session.

Whatever is not granted here, asyncssh refuses: every kind of forwarding and tunnel among it.
"""

import asyncio
from time import monotonic

import asyncssh

from ddd_tui.bus.problems import Problem
from ddd_tui.runtime.log import log
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ssh import commands, internals
from ddd_tui.ssh.session import Session
from ddd_tui.ssh.venue import Venue
from ddd_tui.table.member import Member
from ddd_tui.text import Translator

_REFUSALS_AT_ONCE = 50  # telling why takes a key exchange, and a flood is not worth that
_PARTING_SECONDS = 2.0


class Connection(asyncssh.SSHServer):
    def __init__(self, venue: Venue) -> None:
        self.venue = venue
        self.address = ""
        self.key: str | None = None
        """The fingerprint of the key with which the client has logged in."""
        self.login = ""
        self.member: Member | None = None
        self.since = monotonic()
        self._lost = asyncio.Event()
        self._serving: asyncio.Task[object] | None = None
        self._offered: str | None = None
        self._refusal: Problem | None = None
        self._session: Session | None = None
        self._alarm = OneShotTimer()

    def close(self, why: Problem) -> None:
        """A session first restores the terminal, and then tells why."""
        log("closing", address=self.address, why=why.key)
        if self._session and self._session.running:
            self._session.stop(why)
            self._alarm.set(_PARTING_SECONDS, self._ssh.abort)
        else:
            self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, Translator().problem(why))

    async def gone(self) -> None:
        """Wait until the connection has closed, and its app has stopped."""
        await self._lost.wait()
        if self._serving:
            await asyncio.wait([self._serving])

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        venue, self._ssh = self.venue, conn
        self.address = (conn.get_extra_info("peername") or ("0.0.0.0",))[0].partition("%")[0]
        internals.send_no_padding_packets(conn)
        venue.connections[self] = None
        venue.collector.note_work()
        self._refusal = venue.door.enter(self.address)
        if self._refusal and self._too_many_refusals():
            asyncio.get_running_loop().call_soon(conn.abort)
        self._allow_time_to_start()

    def connection_lost(self, exc: Exception | None) -> None:
        self._alarm.cancel()
        del self.venue.connections[self]
        if not self._refusal:
            self.venue.door.leave(self.address)
        self._session = None
        self._lost.set()
        self.venue.collector.note_garbage()

    # Logging in. The method "none" is not offered: it would let everybody in before their key.

    def begin_auth(self, username: str) -> bool:
        if self._refusal:
            self.close(self._refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return not self._refusal

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = key.get_fingerprint()
        guest_list = self.venue.door.guest_list
        return guest_list is None or guest_list.admits(key, self.address)

    def kbdint_auth_supported(self) -> bool:
        return not self._refusal

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A guest is let in without a question."""
        self._offered = None  # anybody can offer a public key; only a signature proves it theirs
        if self.venue.door.guest_list:
            self.close(Problem("admission.private"))
        return self.venue.door.guest_list is None

    def auth_completed(self) -> None:
        self.key, self.login = self._offered, self._ssh.get_extra_info("username")
        if self.venue.door.bans.covers(self.address, self.key):
            self.close(Problem("admission.banned"))

    def session_requested(self) -> Session:
        if self._session or self._serving:
            reason = Translator()("admission.one_session")
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, reason)
        self._session = Session(self.venue.limits, self._serve, self._session_ended)
        return self._session

    async def _serve(self, session: Session) -> None:
        self._alarm.cancel()
        self._serving = asyncio.current_task()
        try:
            await commands.obey(self, session)
        finally:
            self._serving = None
            if not self._lost.is_set() and self._alarm.due is None:
                self._allow_time_to_start()  # the client hangs up, or opens another session

    def _session_ended(self) -> None:
        self._session = None

    def _allow_time_to_start(self) -> None:
        seconds = self.venue.limits.login_seconds
        late = Problem("admission.slow_login", {"seconds": f"{seconds:g}"})
        self._alarm.set(seconds, lambda: self.close(late))

    def _too_many_refusals(self) -> bool:
        return sum(bool(other._refusal) for other in self.venue.connections) > _REFUSALS_AT_ONCE
