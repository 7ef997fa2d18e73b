"""A game on a server in lines of text: with its waiting room, its news and its chat."""

import asyncio
from collections.abc import Callable, Iterator

from ddd_tui.bus.commands import Reclaim
from ddd_tui.bus.link import Link, Reply
from ddd_tui.bus.room_view import FinishedView, RoomView, WaitingView
from ddd_tui.client.room import RoomClient
from ddd_tui.plain.game import Dialogue
from ddd_tui.plain.inbox import Inbox
from ddd_tui.plain.online import OnlineLines
from ddd_tui.plain.words import LEAVING, chat_in, word_in
from ddd_tui.runtime.tasks import BackgroundTasks, first_of

_WAITING_WORDS = (*LEAVING, "help", "rules")


async def play_in_room(
    room: RoomClient, online: OnlineLines, intercept: Callable[[str], bool] = lambda line: False
) -> bool:
    """Until the game is over, the player leaves, or the room closes. True if they want the menu.

    A club night's game is over at first place. `intercept` is as an `Inbox`'s.
    """
    say, address = online.say, online.address
    if code := online.lobby.me.return_code:
        word = "night" if room.view.plays_for_night else "plain"
        await online.tell(say("table.return", command=address.command(word, code)))
    visit = _RoomDialogue(room, online, intercept)
    following = asyncio.create_task(visit.follow())
    online.room = room
    try:
        await visit.play()
    finally:
        online.room = None
        following.cancel()
        visit.inbox.close()
    if isinstance(stage := room.view.stage, FinishedView):
        result = stage.result
        await online.tell(say("podium.record", command=address.command("record", result.record_id)))
        if result.points:
            before, after = result.points
            await online.tell(say("podium.rating", points=after, change=f"{after - before:+}"))
        elif result.no_gain:
            await online.tell(say("podium.no_gain"))
    return visit.wants_menu


class _RoomDialogue:
    """What goes on round a game's `Dialogue`: the waiting room, the chat and the room's news."""

    def __init__(
        self, room: RoomClient, online: OnlineLines, intercept: Callable[[str], bool]
    ) -> None:
        self.inbox = Inbox(
            online.lines, online.say, lambda line: intercept(line) or self._intercept(line)
        )
        self.wants_menu = False
        self._room = room
        self._online = online
        self._say = online.say
        self._lines = online.lines
        self._link: Link | None = None
        self._chatting = BackgroundTasks()
        self._began = asyncio.Event()
        """Set when the waiting is over: by a game, or by the room closing."""
        self._night_result = asyncio.Event()
        self._conceded = asyncio.Event()

    async def follow(self) -> None:
        """Read the room's stream until it closes, and pass the game's updates on."""
        try:
            await self._take_in(None)
            while not self._room.closed:
                if self._night_result.is_set():
                    await asyncio.Future()  # `play` ends on this view, and then cancels us
                before = self._room.view
                await self._room.read()
                await self._take_in(before)
        finally:
            self._began.set()
            self.inbox.close()
            if self._link:
                self._link.close()  # what it has been given is still told

    async def play(self) -> None:
        if isinstance(waiting := self._room.view.stage, WaitingView) and not await self._wait(
            waiting
        ):
            if not self._room.closed:
                await self._lines.write(self._say("line.left_table"))
                self._room.leave()
            return
        await self._began.wait()
        if self._link:
            coach, library = self._online.coach, self._online.lobby
            game = Dialogue(
                self._link,
                self._say,
                self.inbox,
                coach,
                library,
                has_menu=True,
                conceded=self._conceded,
            )
            parting = "night.left" if self._room.view.plays_for_night else "line.left"
            await first_of(game.run(parting), self._night_result.wait())
            if self._night_result.is_set() and (last := self._room.view.update):
                await game.tell_result(last)
            self.wants_menu = game.wants_menu
        await self._chatting.finish()

    async def _wait(self, waiting: WaitingView) -> bool:
        """Until the game begins. False if the player leaves first."""
        seated = waiting.own_seat is not None
        begin = self._get_ready if seated else self._start_for_others
        await self._online.tell(*self._about_waiting(waiting))
        if (seated or waiting.may_start) and not await first_of(self._began.wait(), begin()):
            return False
        async for line in self.inbox.until(self._began.wait, _WAITING_WORDS):
            if self._leaves(word := word_in(line, self._say)):
                return False
            await self._explain(word)
        return True

    async def _start_for_others(self) -> bool:
        """For an opener who does not sit. False if they leave."""
        while True:
            word = word_in(await self.inbox.take(), self._say)
            if self._leaves(word):
                return False
            if word in _WAITING_WORDS:
                await self._explain(word)
            elif refusal := await self._room.ready():
                await self._lines.write(self._say.problem(refusal))
            else:
                return True

    def _about_waiting(self, waiting: WaitingView) -> Iterator[str]:
        say, view = self._say, self._room.view
        if waiting.may_start:
            yield from self._invitation()
            yield say("room.line_host")
            return
        if waiting.own_seat is None:
            if waiting.needs_key:
                yield say("room.keys_only")
            yield say("line.watching", seal=waiting.seal)
            return
        if waiting.opener == waiting.own_seat:
            yield from self._invitation()
            yield say("line.opener")
        elif waiting.challenged:
            yield say("challenge.awaiting_about", name=waiting.challenged)
            yield say("challenge.line_rated" if view.rated else "challenge.line_friendly")
        elif waiting.seeking:
            yield say("line.seeking")
        elif waiting.starts_when_full:
            yield say("room.full_about")
        yield say("line.seated", seal=waiting.seal)

    def _invitation(self) -> Iterator[str]:
        code, address = self._room.view.code, self._online.address
        yield self._say("line.invite", code=code, command=address.joining(code))
        if link := address.link("join", code):
            yield self._say("link.by_browser", link=link)

    def _leaves(self, word: str | None) -> bool:
        self.wants_menu = word == "menu"
        return word in LEAVING

    async def _get_ready(self) -> bool:
        """Ask for the player's word for the dice. False if they leave."""
        while (word := word_in(line := await self.inbox.take(), self._say)) in _WAITING_WORDS:
            if self._leaves(word):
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
            if room.view.has_night_result:
                self._night_result.set()
            else:
                self._link.put(room.new_update)
                if room.new_update.view.conceded:
                    self._conceded.set()
            self._began.set()

    def _news(self, before: RoomView | None, view: RoomView) -> Iterator[str]:
        if view.company and not (before and before.company):
            yield self._say("line.company")
        if before and isinstance(before.stage, WaitingView) and isinstance(view.stage, WaitingView):
            was, now = ({seat.name for seat in each.seats} for each in (before.stage, view.stage))
            yield from (self._say("line.sat_down", name=name) for name in sorted(now - was) if name)
            yield from (self._say("line.got_up", name=name) for name in sorted(was - now) if name)
        if _is_absent(view) and not (before and _is_absent(before)):
            yield self._say("line.wake")
        for message in () if self._online.settings.muted else view.chat_since(before):
            yield self._say("line.said", name=message.name, text=message.text)


def _is_absent(view: RoomView) -> bool:
    return bool(view.update and view.update.view.absent & view.role.seats)
