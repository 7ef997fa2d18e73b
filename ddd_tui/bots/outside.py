"""An external program as a bot: one process, kept for many games."""

import asyncio
import os
import shlex
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import IO

from ddd_tui.bots import protocol
from ddd_tui.bus.interfaces import Decide
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.view import View
from ddd_tui.engine import Move, Position
from ddd_tui.engine.notation import quoted
from ddd_tui.engine.record import OUTSIDE_BOT
from ddd_tui.runtime.tasks import BackgroundTasks

PATIENCE = 10.0
"""The seconds that a bot has for each answer."""
GRACE = 0.5
"""The seconds that a bot has to end by itself once its input is closed."""


class OutsideBot:
    """A running bot program. Any fault of its raises a `ProblemError` that names its command."""

    def __init__(self, command: str, process: asyncio.subprocess.Process, patience: float) -> None:
        assert process.stdin
        assert process.stdout
        self._command = command
        self._process = process
        self._requests, self._answers = process.stdin, process.stdout
        self._patience = patience

    @classmethod
    async def start(
        cls, command: str, patience: float = PATIENCE, errors: IO[bytes] | None = None
    ) -> "OutsideBot":
        try:
            process = await asyncio.create_subprocess_exec(
                *shlex.split(command),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=errors,
                limit=protocol.LONGEST_ANSWER,
                start_new_session=True,  # so that whatever it starts can be ended with it
            )
        except OSError as error:
            raise ProblemError("bot.cannot_start", bot=command, reason=error.strerror) from None
        return cls(command, process, patience)

    async def choose(self, position: Position) -> Move:
        line = await self._ask(protocol.request(position))
        move = protocol.read_answer(line, position)
        if move is None:
            raise self._fault("bot.wrong_answer", answer=quoted(protocol.spelled_out(line)))
        return move

    async def close(self) -> None:
        self._requests.close()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), GRACE)
        finally:
            self._kill()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.communicate(), GRACE)

    async def _ask(self, request: bytes) -> bytes:
        try:
            async with asyncio.timeout(self._patience):
                self._requests.write(request)
                await self._requests.drain()
                return await self._answers.readuntil(b"\n")
        except TimeoutError:
            raise self._fault("bot.silent", seconds=f"{self._patience:g}") from None
        except asyncio.LimitOverrunError:
            raise self._fault("bot.endless_line") from None
        except (OSError, asyncio.IncompleteReadError):
            raise self._fault("bot.exited") from None

    def _fault(self, key: str, **facts: object) -> ProblemError:
        return ProblemError(key, bot=self._command, **facts)

    def _kill(self) -> None:
        with suppress(OSError):  # it has ended already
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)


class OutsideSeats:
    """Plays the seats of outside bots with one command, and leaves the others to `otherwise`."""

    def __init__(self, command: str, otherwise: Decide) -> None:
        self._command, self._otherwise = command, otherwise
        self._bot: OutsideBot | None = None
        self._fault: Problem | None = None
        self._failed, self._turn = asyncio.Event(), asyncio.Lock()
        self._asking = BackgroundTasks()

    @asynccontextmanager
    async def running(self, errors: IO[bytes] | None) -> AsyncIterator[None]:
        """If the bot fails, its seat waits and `until_failed` returns. The fault is raised here."""
        self._bot = await OutsideBot.start(self._command, errors=errors)
        try:
            yield
            if self._fault:
                bot = shlex.quote(f"exec:{self._command}")
                raise ProblemError("bot.failed_in_game", cause=self._fault, bot=bot)
        finally:
            await self._bot.close()

    async def until_failed(self) -> None:
        await self._failed.wait()

    async def decide(self, view: View) -> Move:
        position = view.position
        if not self._bot or view.players[position.mover or 0].kind != OUTSIDE_BOT:
            return await self._otherwise(view)
        # An answer that was asked for must be read, or it would pass for the next one.
        move = await asyncio.shield(self._asking.start(self._ask(self._bot, position)))
        return move or await asyncio.Future[Move]()

    async def _ask(self, bot: OutsideBot, position: Position) -> Move | None:
        try:
            async with self._turn:
                return await bot.choose(position)
        except ProblemError as error:
            self._fault = error.problem
            self._failed.set()
            return None
