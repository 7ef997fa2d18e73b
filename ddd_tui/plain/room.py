"""A game on a server in lines of text: with its waiting room, its news and its chat."""

import asyncio
from collections.abc import Iterator

from ai.coach import Coach
from ddd_tui.bus.commands import Reclaim
from ddd_tui.bus.link import Link, Reply
from ddd_tui.bus.room_client import RoomClient
from ddd_tui.bus.room_view import RoomView, WaitingView
from ddd_tui.plain.game import Dialogue
from ddd_tui.plain.inbox import Inbox
from ddd_tui.plain.lines import Lines
from ddd_tui.plain.words import chat_in, word_in
from ddd_tui.runtime.tasks import BackgroundTasks, first_of
from ddd_tui.text import Translator

_WAITING_WORDS = ("quit", "help", "rules")


async def play_in_room(
    room: RoomClient, say: Translator, lines: Lines, coach: Coach, *, muted: bool
) -> None:
    """Until the game is over, the player quits, or the room closes."""
    visit = _RoomDialogue(room, say, lines, muted)
    following = asyncio.create_task(visit.follow())
    try:
        await visit.play(coach)
    finally:
        following.cancel()
        visit.inbox.close()


class _RoomDialogue:
    """What goes on round a game's `Dialogue`: the waiting room, the chat and the room's news."""

    def __init__(self, room: RoomClient, say: Translator, lines: Lines, muted: bool) -> None:
        self.inbox = Inbox(lines, say, self._intercept)
        self._room = room
        self._say = say
        self._lines = lines
        self._muted = muted
        self._link: Link | None = None
        self._chatting = BackgroundTasks()
        self._began = asyncio.Event()
        """Set when the waiting is over: by a game, or by the room closing."""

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
            self.inbox.close()
            if self._link:
                self._link.close()  # what it has been given is still told

    async def play(self, coach: Coach) -> None:
        if isinstance(waiting := self._room.view.stage, WaitingView) and not await self._wait(
            waiting
        ):
            if not self._room.closed:
                await self._lines.write(self._say("line.left_table"))
                self._room.leave()
            return
        await self._began.wait()
        if self._link:
            await Dialogue(self._link, self._say, self.inbox, coach.hint).run("line.left")
        await self._chatting.finish()

    async def _wait(self, waiting: WaitingView) -> bool:
        """Until the game begins. False if the player leaves first."""
        seated = waiting.own_seat is not None
        await self._lines.write(
            self._say("line.seated" if seated else "line.watching", seal=waiting.seal)
        )
        if seated and not await first_of(self._began.wait(), self._get_ready()):
            return False
        async for line in self.inbox.until(self._began.wait, _WAITING_WORDS):
            if (word := word_in(line, self._say)) == "quit":
                return False
            await self._explain(word)
        return True

    async def _get_ready(self) -> bool:
        """Ask for the player's word for the dice. False if they leave."""
        while (word := word_in(line := await self.inbox.take(), self._say)) in _WAITING_WORDS:
            if word == "quit":
                return False
            await self._explain(word)
        self._room.add_word(line or "")
        await self._lines.write(self._say("line.ready"))
        await self._tell_refusal(self._room.ready())
        return True

    async def _explain(self, word: str | None) -> None:
        for line in self._say("plain.rules" if word == "rules" else "line.not_begun").splitlines():
            await self._lines.write(line)

    def _intercept(self, line: str) -> bool:
        """Any line takes the seat back from a bot. One of chat goes no further."""
        if _is_absent(self._room.view):
            self._room.send(Reclaim())
        if (text := chat_in(line, self._say)) is not None:
            self._chatting.start(self._tell_refusal(self._room.say(text)))
        return text is not None

    async def _tell_refusal(self, reply: Reply) -> None:
        if refusal := await reply:
            await self._lines.write(self._say.problem(refusal))

    async def _take_in(self, before: RoomView | None) -> None:
        room = self._room
        for line in self._news(before, room.view):
            await self._lines.write(line)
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
