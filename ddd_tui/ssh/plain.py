"""`ssh HOST plain`: one game in lines of text, alone or at a table with others."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator

from ddd_tui.bus.club import Visit
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.protocols import Library
from ddd_tui.bus.rooms import RoomView
from ddd_tui.plain.game import AskCoach, play_in_lines
from ddd_tui.plain.lines import Lines
from ddd_tui.ssh.lines import ChannelLines
from ddd_tui.ssh.session import Session
from ddd_tui.table.member import Member
from ddd_tui.text import LANGUAGES, Translator
from ddd_tui.text.lineup import simple_config
from ddd_tui.ui.online.base import Address


async def play_plain(
    session: Session, member: Member, library: Library, address: Address, coach: AskCoach
) -> None:
    """At the member's table if there is one, else their unfinished game, else a new one."""
    lines, settings = ChannelLines(session), library.settings
    session.listen(lines)
    if settings.language in LANGUAGES:
        session.say = Translator(settings.language)
    say = session.say
    if not member.visit:
        saved = await library.unfinished()
        await (
            member.resume(saved) if saved else member.open(simple_config(say, level=settings.level))
        )
    visit = member.visit
    assert visit
    if member.return_code:
        command = address.command("plain", member.return_code)
        await lines.write(say("table.return", command=command))
    await _Company(visit, say, lines, muted=settings.muted).play(coach)
    if visit.farewell:
        raise ProblemError(visit.farewell.key, **visit.farewell.facts)
    if result := visit.room.value.result:
        await lines.write(say("podium.record", command=address.command("record", result.record_id)))


class _Company:
    """The `Lines` of a game at a server: it also tells the room's news, and passes on chat."""

    def __init__(self, visit: Visit, say: Translator, lines: Lines, *, muted: bool) -> None:
        self._visit = visit
        self._say = say
        self._lines = lines
        self._muted = muted

    async def play(self, coach: AskCoach) -> None:
        telling = asyncio.create_task(self._tell_news())
        try:
            if not self._visit.link:
                await self._wait_for_game()
            if link := self._visit.link:
                await play_in_lines(link, self._say, self, coach, parting="line.left")
        finally:
            telling.cancel()

    async def write(self, line: str) -> None:
        await self._lines.write(line)

    async def read(self) -> str | None:
        """`None` also when the visit ends, as it does if the seat is taken over."""
        return await _first(self._answer(), self._until(lambda: False))

    async def _answer(self) -> str | None:
        while (line := await self._lines.read()) is not None:
            self._visit.wake()
            word, _, remark = line.partition(" ")
            if word.lower() != self._say("line.word_say"):
                return line
            try:
                self._visit.say(remark)
            except ProblemError as error:
                await self.write(self._say.problem(error.problem))
        return None

    async def _wait_for_game(self) -> None:
        room = self._visit.room.value
        if room.waiting:
            key = "line.watching" if room.seat is None else "line.seated"
            await self.write(self._say(key, seal=room.waiting.seal))
            await _first(self._take_word(), self._until(lambda: bool(self._visit.link)))

    async def _take_word(self) -> None:
        if (word := await self._answer()) is not None:
            self._visit.add_word(word)
            self._visit.ready()
            await self.write(self._say("line.ready"))
            await self._until(lambda: False)

    async def _until(self, done: Callable[[], bool]) -> None:
        """Or until the visit ends."""
        async for _ in self._visit.room:
            if done():
                return

    async def _tell_news(self) -> None:
        before = RoomView("", self._visit.room.value.terms)
        async for room in self._visit.room:
            for line in self._news(before, room):
                await self.write(line)
            before = room

    def _news(self, before: RoomView, room: RoomView) -> Iterator[str]:
        if room.company and not before.company:
            yield self._say("line.company")
        if room.seat in room.covered - before.covered:
            yield self._say("line.wake")
        heard = set(map(id, before.chat))
        for remark in () if self._muted else room.chat:
            if id(remark) not in heard:
                yield self._say("line.said", name=remark.name, text=remark.text)


async def _first(*rivals: Coroutine[None, None, str | None]) -> str | None:
    """The result of whichever ends first."""
    tasks = [asyncio.create_task(rival) for rival in rivals]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
