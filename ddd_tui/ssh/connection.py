"""One SSH connection, from its first byte to its session.

Whatever is not granted here, asyncssh refuses: every kind of forwarding and tunnel among it.
"""

import asyncio
from contextlib import closing
from dataclasses import dataclass, field, replace

import asyncssh

from ddd_tui.bus.identity import Identity
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.bus.requests import AccessTopic, CheckAccess
from ddd_tui.hosting.admission import Admission
from ddd_tui.hosting.context import ServerContext
from ddd_tui.hosting.privacy import Permit, permit_for
from ddd_tui.hosting.session import run_session
from ddd_tui.runtime.addresses import plain_address
from ddd_tui.runtime.log import log
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ssh import internals
from ddd_tui.ssh.authorized_keys import AuthorizedKeys
from ddd_tui.ssh.session import SshSession
from ddd_tui.text import Translator

_REFUSALS_AT_ONCE = 50  # telling why takes a key exchange, and a flood is not worth that
_PARTING_SECONDS = 2.0


@dataclass
class SshContext:
    """What the connections of one listener share."""

    server: ServerContext
    admission: Admission
    authorized_keys: AuthorizedKeys
    connections: "set[SshConnection]" = field(default_factory=set)
    """With those that are being turned away."""


class SshConnection(asyncssh.SSHServer):
    def __init__(self, context: SshContext) -> None:
        self._context = context
        self._identity = Identity("0.0.0.0")
        self._offered_key: str | None = None
        self._permit: Permit | None = Permit()
        self._refusal: Problem | None = None
        self._closing = False
        self._session: SshSession | None = None
        self._running: asyncio.Task[None] | None = None
        self._following_access: asyncio.Task[None] | None = None
        self._deadline = OneShotTimer()
        self._lost = asyncio.Event()

    def close(self, why: Problem) -> None:
        """A session first restores the terminal, and then tells why."""
        if self._session and self._running:
            self._session.close(why)
            self._hang_up_soon(why)
        else:
            log("closing", address=self._identity.address, why=why.key)
            self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, Translator().problem(why))

    async def gone(self) -> None:
        """Wait until the connection has closed, and its command has stopped."""
        await self._lost.wait()
        if self._running:
            await asyncio.wait([self._running])

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        if peer := conn.get_extra_info("peername"):
            self._identity = Identity(plain_address(peer[0]))
        self._context.connections.add(self)
        self._refusal = self._context.admission.enter(self._identity.address)
        self._allow_time_to_start()
        self._checking_address = asyncio.create_task(self._check_address())

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        if self._following_access:
            self._following_access.cancel()
        self._context.connections.discard(self)
        if not self._refusal:
            self._context.admission.leave(self._identity.address)
        self._lost.set()

    # Logging in. The method "none" is not offered: it would let everybody in before their key.

    async def begin_auth(self, username: str) -> bool:
        await self._checking_address
        try:
            if self._refusal:
                raise ProblemError.of(self._refusal)
            await self._context.authorized_keys.refresh()
        except ProblemError as error:
            self.close(error.problem)
        return True

    def public_key_auth_supported(self) -> bool:
        return not self._refusal

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        server, fingerprint = self._context.server, key.get_fingerprint()
        identity = Identity(self._identity.address, fingerprint, internals.login_name(username))
        try:
            self._permit = await permit_for(identity, server.keys, server.lobby)
        except ProblemError as error:
            self.close(error.problem)
            return False
        self._offered_key = fingerprint if self._permit else None
        return self._permit is not None

    def kbdint_auth_supported(self) -> bool:
        return not self._refusal

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A guest is let in without a question."""
        self._offered_key = None  # anybody can offer a key; only a signature proves it theirs
        private = self._context.authorized_keys.private
        if private:
            self.close(Problem("admission.private"))
        return not private

    def auth_completed(self) -> None:
        login = internals.login_name(self._ssh.get_extra_info("username"))
        self._identity = replace(self._identity, device=self._offered_key, login=login)
        self._following_access = asyncio.create_task(self._follow_access())

    def session_requested(self) -> SshSession:
        if self._closing or self._running or (self._session and not self._session.lost):
            reason = Translator()("admission.one_session")
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, reason)
        rate, permit = self._context.server.limits.input_rate, self._permit or Permit()
        self._session = SshSession(
            self._identity, rate, self._start, terminal_allowed=permit.terminal
        )
        return self._session

    def _start(self, session: SshSession) -> None:
        self._deadline.cancel()
        self._running = asyncio.create_task(self._run(session))

    async def _run(self, session: SshSession) -> None:
        why = await run_session(self._context.server, session, session.command)
        session.exit(1 if why else 0)
        self._running = None
        if self._lost.is_set() or self._closing:
            return
        if why and why.kind in (ProblemKind.SHUT_OUT, ProblemKind.SERVER_AWAY):
            self._hang_up_soon(why)
        else:
            self._allow_time_to_start()  # the client hangs up, or opens another session

    def _hang_up_soon(self, why: Problem) -> None:
        log("closing", address=self._identity.address, why=why.key)
        self._closing = True
        self._deadline.set(_PARTING_SECONDS, self._ssh.abort)

    async def _check_address(self) -> None:
        """A banned address gives its place back at once, and not only if it tries to log in."""
        if not self._refusal and (ban := await self._ban()) and not self._lost.is_set():
            self._refusal = ban
            self._context.admission.leave(self._identity.address)
        connections = self._context.connections
        if self._refusal and sum(bool(c._refusal) for c in connections) > _REFUSALS_AT_ONCE:
            self._ssh.abort()

    async def _follow_access(self) -> None:
        """Close at a kick or a ban, also while there is no session for the lobby to end."""
        lobby, why = self._context.server.lobby, None
        while not why:
            try:
                with closing(await lobby.subscribe(AccessTopic(self._identity))) as refusals:
                    why = await anext(refusals, None)
            except ProblemError as error:
                why = error.problem
        if not (self._closing or self._lost.is_set()):
            self.close(why)

    async def _ban(self) -> Problem | None:
        try:
            await self._context.server.lobby.request(CheckAccess(self._identity, before_login=True))
        except ProblemError as error:
            return error.problem
        return None

    def _allow_time_to_start(self) -> None:
        seconds = self._context.server.limits.login_seconds
        late = Problem("admission.slow_login", {"seconds": f"{seconds:g}"})
        self._deadline.set(seconds, lambda: self.close(late))
