"""Reads out what only a server has: its news, a waiting room, and a club night."""

import asyncio
from collections.abc import Iterator

from ddd_tui.bus.night_view import NightStatus
from ddd_tui.pages.blocks.club import Night, Seats, TableTalk, WayBack
from ddd_tui.pages.news import News
from ddd_tui.pages.user import User
from ddd_tui.pages.view import BACK, Action, Notice, PageView
from ddd_tui.plain.blocks import said
from ddd_tui.plain.listener import Listener
from ddd_tui.plain.teller import Teller
from ddd_tui.plain.words import LEAVING, word_in
from ddd_tui.text import night as words
from ddd_tui.text.club import challenge_facts

_WAITING_WORDS = (*LEAVING, "help", "rules")


class ServerNews:
    """What is told on any page: the session's news, and the chat of the player's room."""

    def __init__(self, user: User) -> None:
        self._user = user
        self._reconnecting = self._asleep = False
        self._announcement: Notice | None = None
        self._challenger: object = None
        self._room, self._heard, self._told = "", 0, set[str]()

    def of_session(self, news: "News | None") -> Iterator[str]:
        say = self._user.say
        if news:
            if news.reconnecting != self._reconnecting:
                yield say("connection.lost" if news.reconnecting else "connection.back")
            if news.announcement and news.announcement is not self._announcement:
                yield news.announcement.text
            if news.challenger and news.challenger != self._challenger:
                yield say("challenge.line", **challenge_facts(say, news.challenger))
            self._reconnecting, self._challenger = news.reconnecting, news.challenger
            self._announcement = news.announcement

    def of_room(self, view: PageView) -> Iterator[str]:
        if not (talk := view.block(TableTalk)):
            return
        say, was_asleep, self._asleep = self._user.say, self._asleep, bool(view.offer("reclaim"))
        if talk.room != self._room:
            self._room, self._heard, self._told = talk.room, 0, set()
        status = talk.status.text if talk.status and not view.loading else ""
        for line in (talk.way_back, say("line.company") * talk.company, status):
            if line and line not in self._told:
                self._told.add(line)
                yield line
        yield from [say("line.wake")] * (self._asleep and not was_asleep)
        yield from said(say, (line for line in talk.lines if line.number > self._heard))
        self._heard = max([self._heard, *(line.number for line in talk.lines)])


class WaitingTeller(Teller):
    """A player's first line is their word for the dice, and says that they are ready."""

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._names: set[str] | None = None
        self._answered = False

    def news(self, view: PageView) -> Iterator[str]:
        seats = view.block(Seats)
        assert seats
        was, self._names = self._names, {seat.name for seat in seats.waiting.seats if seat.name}
        if was is None:
            yield from self._introduction(seats)
        else:
            yield from (self.say("line.sat_down", name=name) for name in sorted(self._names - was))
            yield from (self.say("line.got_up", name=name) for name in sorted(was - self._names))

    async def ask(self, player: Listener, view: PageView) -> None:
        seats = view.block(Seats)
        assert seats
        seated = seats.waiting.own_seat is not None
        asks = seats.waiting.may_start or (seated and not self._answered)
        line = await (player.read() if asks else player.read_meanwhile(_WAITING_WORDS))
        word = word_in(line, self.say)
        if not asks or word in _WAITING_WORDS:
            player.tell(
                *self.say("plain.rules" if word == "rules" else "line.not_begun").splitlines()
            )
            return
        if seated:
            self._answered = True
            await player.act(Action("word", line))
            player.tell(self.say("line.ready"))
        await player.act(Action("go"))

    def _introduction(self, seats: Seats) -> Iterator[str]:
        say, waiting, invitation = self.say, seats.waiting, seats.invitation
        opens = waiting.own_seat is not None and waiting.opener == waiting.own_seat
        if waiting.may_start or opens:
            yield say("line.invite", code=invitation.code, command=invitation.command)
            yield from [say("link.by_browser", link=invitation.link)] * bool(invitation.link)
            yield say("line.opener" if opens else "room.line_host")
        elif waiting.own_seat is None:
            yield from [say("room.keys_only")] * waiting.needs_key
            yield say("line.watching", seal=waiting.seal)
        elif waiting.challenged:
            yield say("challenge.awaiting_about", name=waiting.challenged)
            yield say("challenge.line_rated" if seats.rated else "challenge.line_friendly")
        elif waiting.seeking or waiting.starts_when_full:
            yield say("line.seeking" if waiting.seeking else "room.full_about")
        if waiting.own_seat is not None:
            yield say("line.seated", seal=waiting.seal)


class NightTeller(Teller):
    """Game after game, with no question in between."""

    def __init__(self, user: User) -> None:
        super().__init__(user)
        self._told: Night | None = None
        self._result: object = None
        self._mistake: object = None
        self._ended = False

    def news(self, view: PageView) -> Iterator[str]:
        say, before, night = self.say, self._told, view.block(Night)
        assert night
        assert night.status
        self._told, last, standings = night, night.last_game, night.standings
        if not before and standings:
            self._result = self._mistake = last
            yield from (words.headline(say, standings.night), say("night.words"))
            if way_back := view.block(WayBack):
                yield say("table.return", command=way_back.command)
        if last and last.graded and last != self._result and night.own and standings:
            self._result = last
            yield from (
                words.result_line(say, last),
                words.place_line(say, night.own, standings.night),
            )
            yield words.headline(say, standings.night, night.seconds_left)
        if night.mistake and last != self._mistake:
            self._mistake = last
            yield night.mistake
        if not night.status.ended and not (before and before.status is night.status):
            yield words.status_line(say, night.status)
            yield from [say("night.type_play")] * (
                night.status.sits_out or night.status is NightStatus.LEFT_GAME
            )
        if view.ends and standings and not (view.loading or self._ended):
            self._ended = True
            yield from ("", *words.standings_lines(say, standings))

    async def ask(self, player: Listener, view: PageView) -> None:
        if view.ends:
            await (asyncio.Future() if view.loading else player.act(Action(BACK)))
            return
        word = word_in(await player.read_meanwhile(_WAITING_WORDS, self._is_late), self.say)
        player.tell(*self.say("plain.rules" if word == "rules" else "night.words").splitlines())

    def _is_late(self, line: str) -> bool:
        """A script's moves for a game in which its time ran out would hold up its `play`."""
        timed_out = self._told is not None and self._told.status is NightStatus.TIMED_OUT
        return timed_out and self.user.scripted and line.strip().isdigit()
