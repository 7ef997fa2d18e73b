"""One SSH channel: a terminal at the far end, and a command to run for it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic

import asyncssh

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.config.limits import Limits
from ddd_tui.runtime.log import log, log_crash
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.ssh import internals
from ddd_tui.text import Translator, language_of

MOST_UNSENT = 1 << 20
_VARIABLES = ("COLORTERM", "NO_COLOR", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LANG")
_USUAL_SIZE = (80, 24)


class Listener:
    """Whatever runs in a session. This one ignores its input."""

    def receive(self, data: bytes) -> None:
        """No bytes mean the end of the input."""

    def resize(self) -> None:
        pass


class Session(asyncssh.SSHServerSession[bytes]):
    """`serve` does the work, and fails with `ProblemError`. Subsystems such as SFTP are refused."""

    def __init__(
        self,
        limits: Limits,
        serve: Callable[["Session"], Awaitable[None]],
        ended: Callable[[], None],
    ) -> None:
        self.limits = limits
        self.listener: Listener | None = None
        self._early: list[bytes] = []
        self.environ: dict[str, str] = {}
        self.say = Translator()
        self._serve = serve
        self._ended = ended
        self._task: asyncio.Task[None] | None = None
        self._why: Problem | None = None
        self._stopping = False
        self._heard = monotonic()
        self._idle = OneShotTimer()

    @property
    def running(self) -> bool:
        return self._task is not None

    @property
    def command(self) -> str:
        return self.channel.get_command() or ""

    @property
    def has_terminal(self) -> bool:
        return self.channel.get_terminal_type() is not None

    @property
    def size(self) -> tuple[int, int]:
        """Of the window. Some clients send none."""
        width, height, *_ = self.channel.get_terminal_size()
        return (width, height) if width and height else _USUAL_SIZE

    def listen(self, listener: Listener) -> None:
        self.listener = listener
        early, self._early = self._early, []
        for data in early:
            listener.receive(data)
        self.channel.resume_reading()

    def write(self, text: str, *, error: bool = False) -> None:
        """Never waits. A client that has stopped reading is cut off, and keeps its seat."""
        with suppress(BrokenPipeError):
            stream = asyncssh.EXTENDED_DATA_STDERR if error else None
            self.channel.write(text.encode(errors="replace"), stream)
            if internals.unsent_bytes(self.channel) > MOST_UNSENT and not self._stopping:
                self.stop()
                log("not-reading", address=self.channel.get_extra_info("peername")[0])
                self.channel.get_connection().abort()

    def tell(self, text: str, *, error: bool = False) -> None:
        """Whole lines. No terminal driver stands between, so their ends are translated here."""
        self.write(f"{text}\n".replace("\n", "\r\n" if self.has_terminal else "\n"), error=error)

    def stop(self, why: Problem | None = None) -> None:
        if self._task and not self._stopping:
            self._why, self._stopping = why, True
            # Soon and not now, so that a task that has not begun still runs to its clean end.
            asyncio.get_running_loop().call_soon(self._task.cancel)

    # From asyncssh

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        sent = self.channel.get_environment_bytes()
        values = {name: sent.get(name.encode(), b"") for name in _VARIABLES}
        self.environ = {name: value[:64].decode(errors="ignore") for name, value in values.items()}
        self.environ["TERM"] = self.channel.get_terminal_type() or ""
        self.say = Translator(language_of(self.environ))
        self._task = asyncio.create_task(self._run())
        self._check_idle()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._heard = monotonic()
        if data:
            self._pass_on(data)

    def eof_received(self) -> bool:
        self._pass_on(b"")
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.listener:
            self.listener.resize()

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop()
        self._ended()

    def _pass_on(self, data: bytes) -> None:
        if self.listener:
            self.listener.receive(data)
        else:  # a script's input can come hard on the heels of its command
            self._early.append(data)
            self.channel.pause_reading()

    async def _run(self) -> None:
        try:
            await self._serve(self)
        except asyncio.CancelledError:
            pass
        except ProblemError as error:
            self._why = error.problem
        except Exception as error:  # one connection's fault is no reason to stop the others
            log_crash(error)
            self._why = Problem("session.crashed")
        self._idle.cancel()
        self.listener, self._task = Listener(), None
        if self._why:
            self.tell(self.say.problem(self._why), error=True)
        with suppress(OSError):
            self.channel.exit(1 if self._why else 0)

    def _check_idle(self) -> None:
        seconds = self.limits.idle_seconds
        if monotonic() < self._heard + seconds:
            self._idle.set_for(self._heard + seconds, self._check_idle)
        else:
            self.stop(Problem("session.idle", {"seconds": f"{seconds:g}"}))
