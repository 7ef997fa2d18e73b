"""A game on a server in lines of text: with its waiting room, its news and its chat."""

import asyncio
from collections.abc import Iterator

from ai.coach import Coach
from ddd_tui.bus.commands import Reclaim
from ddd_tui.bus.link import Link, Reply
from ddd_tui.bus.room_client import RoomClient
from ddd_tui.bus.room_view import RoomView, WaitingView
from ddd_tui.plain.game import play_in_lines
from ddd_tui.plain.lines import Lines
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text import Translator


async def play_in_room(
    room: RoomClient, say: Translator, lines: Lines, coach: Coach, *, muted: bool
) -> None:
    """Until the game is over, the player quits, or the room closes."""
    visit = _RoomLines(room, say, lines, muted)
    following = asyncio.create_task(visit.follow())
    try:
        await visit.play(coach)
    finally:
        following.cancel()


class _RoomLines:
    """The `Lines` of a game in a room. It takes out the chat, and adds the room's news."""

    def __init__(self, room: RoomClient, say: Translator, lines: Lines, muted: bool) -> None:
        self._room = room
        self._say = say
        self._lines = lines
        self._muted = muted
        self._link: Link | None = None
        self._began = asyncio.Event()
        """Set when the waiting is over: by a game, or by the room closing."""
        self._closed = asyncio.Event()

    async def follow(self) -> None:
        """Read the room's stream until it closes, and pass the game's updates on."""
        try:
            await self._take_in(None)
            while not self._room.closed:
                before = self._room.view
                await self._room.read()
                await self._take_in(before)
        finally:
            self._began.set()
            self._closed.set()
            if self._link:
                self._link.close()  # what it has been given is still told

    async def play(self, coach: Coach) -> None:
        if isinstance(waiting := self._room.view.stage, WaitingView):
            key = "line.watching" if waiting.own_seat is None else "line.seated"
            await self.write(self._say(key, seal=waiting.seal))
            if not await first_of(self._began.wait(), self._get_ready()):
                return
        await self._began.wait()
        if self._link:
            await play_in_lines(self._link, self._say, self, coach.hint, parting="line.left")

    async def write(self, line: str) -> None:
        await self._lines.write(line)

    async def read(self) -> str | None:
        """`None` also when the room closes, as it does if the seat is taken over."""
        return await first_of(self._answer(), self._until_closed())

    async def _until_closed(self) -> str | None:
        await self._closed.wait()
        return None

    async def _answer(self) -> str | None:
        while (line := await self._lines.read()) is not None:
            if _is_absent(self._room.view):
                self._room.send(Reclaim())
            word, _, text = line.partition(" ")
            if word.lower() != self._say("line.word_say"):
                return line
            await self._tell_refusal(self._room.say(text))
        return None

    async def _get_ready(self) -> bool:
        """False if the input ends first."""
        if (word := await self.read()) is None:
            return False
        self._room.add_word(word)
        await self.write(self._say("line.ready"))
        await self._tell_refusal(self._room.ready())
        return await self._began.wait()

    async def _tell_refusal(self, reply: Reply) -> None:
        if refusal := await reply:
            await self.write(self._say.problem(refusal))

    async def _take_in(self, before: RoomView | None) -> None:
        room = self._room
        for line in self._news(before, room.view):
            await self.write(line)
        if room.new_update:
            self._link = self._link or Link(room.view.role, room.send)
            self._link.put(room.new_update)
            self._began.set()

    def _news(self, before: RoomView | None, view: RoomView) -> Iterator[str]:
        if view.company and not (before and before.company):
            yield self._say("line.company")
        if _is_absent(view) and not (before and _is_absent(before)):
            yield self._say("line.wake")
        for message in () if self._muted else view.chat_since(before):
            yield self._say("line.said", name=message.name, text=message.text)


def _is_absent(view: RoomView) -> bool:
    return bool(view.update and view.update.view.absent & view.role.seats)
