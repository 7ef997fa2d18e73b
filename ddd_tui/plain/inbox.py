"""Reads a player's lines, at a question or while there is none."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Coroutine

from ddd_tui.engine.notation import printable
from ddd_tui.plain.lines import Lines
from ddd_tui.plain.words import word_in
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text import Translator

Wait = Callable[[], Coroutine[None, None, object]]


class Inbox:
    """Reads at most one line ahead, and never loses it. Closing it ends the input.

    Each line is first offered to `intercept`, which says whether it has dealt with it.
    """

    def __init__(
        self, lines: Lines, say: Translator, intercept: Callable[[str], bool] = lambda line: False
    ) -> None:
        self.lines = lines
        self._say = say
        self._intercept = intercept
        self._closed = False
        self._reading: asyncio.Task[str | None] | None = None

    async def take(self) -> str | None:
        """The next line, or `None` at the end of the input."""
        line = await self._peek()
        self._reading = None
        return line

    async def until(self, wait: Wait, words: Collection[str]) -> AsyncIterator[str | None]:
        """The lines, but for empty ones, that come before `wait` returns.

        A pipe is read in order: anything but these words waits for a question, as does its end.
        """

        async def over() -> bool:
            await wait()
            return True

        async def line_came() -> bool:
            await self._peek()
            return self._closed

        while not await first_of(over(), line_came()):
            line = await self._peek()
            if line is not None and not printable(line):
                await self.take()
            elif self.lines.interactive or (line and word_in(line, self._say) in words):
                yield await self.take()
            else:
                await wait()
                return

    def close(self) -> None:
        self._closed = True
        if self._reading:
            self._reading.cancel()

    async def _peek(self) -> str | None:
        if not self._closed:
            self._reading = self._reading or asyncio.create_task(self._read())
            await asyncio.wait([self._reading])  # which, if cancelled, leaves the read going
        return self._reading.result() if self._reading and not self._closed else None

    async def _read(self) -> str | None:
        while (line := await self.lines.read()) is not None and self._intercept(line):
            continue
        return line
