"""What a server says at any moment, in lines of text, and the words that answer a challenge."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing
from typing import NoReturn, TypeVar

from ddd_tui.bus.lobby_view import SessionView
from ddd_tui.bus.problems import ProblemError
from ddd_tui.plain.online import OnlineLines
from ddd_tui.plain.words import club_word_in
from ddd_tui.runtime.tasks import first_of
from ddd_tui.text.club import challenge_facts

T = TypeVar("T")
Activity = Callable[[], Coroutine[None, None, T]]


async def with_news(online: OnlineLines, activity: Activity[T], accept: Activity[T]) -> T:
    """Run an activity. Whenever the player accepts a challenge, `accept` takes its place."""
    online.lines = news = _NewsLines(online)
    while True:
        try:
            return await first_of(activity(), news.follow())
        except _Accepted:
            activity = accept


class _Accepted(Exception):  # noqa: N818 - it is no error
    pass


class _NewsLines:
    """`Lines` from which the answers to a challenge have been taken out."""

    def __init__(self, online: OnlineLines) -> None:
        self._online, self._lines = online, online.lines
        self._told = SessionView("")
        self._was_challenged = False
        self._accepted = asyncio.Event()

    @property
    def interactive(self) -> bool:
        return self._lines.interactive

    @property
    def early(self) -> bool:
        return self._lines.early

    def mark(self) -> None:
        self._lines.mark()

    async def write(self, line: str) -> None:
        await self._lines.write(line)

    async def read(self) -> str | None:
        while True:
            line = await self._lines.read()
            word = club_word_in(line, self._online.say) if self._was_challenged else None
            if word not in ("accept", "decline"):
                return line
            try:
                await self._answer(accepted=word == "accept")
            except ProblemError as error:
                await self._online.tell(self._online.say.problem(error.problem))

    async def follow(self) -> NoReturn:
        self._accepted.clear()
        await first_of(self._tell_changes(), self._accepted.wait())
        raise _Accepted

    async def _answer(self, *, accepted: bool) -> None:
        online, say = self._online, self._online.say
        if not online.lobby.me.challenger:
            await online.tell(say("challenge.lapsed"))
        elif not accepted:
            await online.lobby.club.decline()
            await online.tell(say("challenge.you_declined"))
        elif online.room and online.room.view.shares_a_game:
            await online.tell(say("challenge.finish_first"))
        else:
            await online.lobby.club.check_challenge()  # before the activity is given up for it
            self._accepted.set()
            await asyncio.Future()  # whoever is reading is about to be cancelled

    async def _tell_changes(self) -> None:
        with closing(self._online.lobby.changes()) as changes:
            async for me in changes:
                before, self._told = self._told, me
                self._was_challenged |= bool(me.challenger)
                await self._online.tell(*self._news(before, me))

    def _news(self, before: SessionView, me: SessionView) -> Iterator[str]:
        say = self._online.say
        if me.reconnecting != before.reconnecting:
            yield say("connection.lost" if me.reconnecting else "connection.back")
        if me.announcement and me.announcement != before.announcement:
            yield say.problem(me.announcement.words)
        if me.challenger and me.challenger != before.challenger:
            yield say("challenge.line", **challenge_facts(say, me.challenger))
