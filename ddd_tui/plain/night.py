"""A club night in lines of text: game after game, with no question in between."""

import asyncio
from contextlib import closing, suppress
from enum import Enum, auto

from ddd_tui.bus.night_view import NightStatus, NightSummary, NightView
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import ClosedView
from ddd_tui.client.night import NightClient, look_at_night
from ddd_tui.client.room import RoomClient
from ddd_tui.plain.inbox import Inbox
from ddd_tui.plain.online import OnlineLines
from ddd_tui.plain.room import play_in_room
from ddd_tui.plain.words import LEAVING, club_word_in, word_in
from ddd_tui.runtime.tasks import BackgroundTasks, first_of
from ddd_tui.text import night as words

_WORDS = (*LEAVING, "help", "rules")
_LATE_ANSWERS = 5  # that a pipe may have sent for a game in which its time had run out


class NightEnd(Enum):
    OVER = auto()
    MENU = auto()
    QUIT = auto()


async def play_night(online: OnlineLines, room: RoomClient | None = None) -> NightEnd:
    """For somebody who has joined it, or has been led back to `room`, a game of theirs."""
    if room:
        await online.lobby.club.join_night(only_if_playing=True)
    view = await look_at_night(online.lobby)
    if not view.standings:
        raise ProblemError("night.none")
    return await _NightDialogue(online, view, view.standings.night).run(room)


class _NightDialogue:
    def __init__(self, online: OnlineLines, view: NightView, summary: NightSummary) -> None:
        self._online, self._say, self._summary = online, online.say, summary
        self._night = NightClient(online.lobby, online.exemption, view)
        self._changed = asyncio.Event()
        self._obeying = BackgroundTasks()
        self._wants_game = False
        self._playing = False
        self._late_answers = 0
        self._status_told: NightStatus | None = None
        self._result_told = self._mistake_told = view.last_game

    async def run(self, room: RoomClient | None) -> NightEnd:
        say = self._say
        await self._online.tell(words.headline(say, self._summary), say("night.words"))
        end = await first_of(self._play(room), self._follow())
        await self._obeying.finish()
        if end is not NightEnd.OVER:
            await self._night.pause()
            return end
        with suppress(ProblemError):  # it was called off, as the host has announced
            final = await self._online.lobby.club.standings(self._summary.id)
            await self._online.tell("", *words.standings_lines(say, final))
        return end

    async def _follow(self) -> NightEnd:
        await self._night.follow(self._changed.set)
        return NightEnd.QUIT

    @property
    def _over(self) -> bool:
        standings = self._night.view.standings
        return self._night.status.ended or not standings or standings.night.id != self._summary.id

    async def _play(self, room: RoomClient | None) -> NightEnd:
        while not (end := await (self._play_game(room) if room else self._wait())):
            if room:
                room = None
            elif self._over:
                return NightEnd.OVER
            else:
                room = await self._go_to_game()
        return end

    async def _go_to_game(self) -> RoomClient | None:
        self._wants_game = False
        try:
            return await self._night.go_to_game()
        except ProblemError as error:
            await self._online.tell(self._say.problem(error.problem))
            return None

    async def _play_game(self, room: RoomClient) -> NightEnd | None:
        self._night.note_visit(room.view, has_result=False)
        self._playing, self._status_told = True, None
        await self._online.tell("")
        wants_menu = await play_in_room(room, self._online, self._intercept)
        self._playing, stage, has_result = False, room.view.stage, room.view.has_night_result
        self._night.note_visit(room.view, has_result=has_result)
        self._late_answers = _LATE_ANSWERS * (has_result and _forfeited(room))
        await room.leave()
        if isinstance(stage, ClosedView):
            await self._online.tell(*map(self._say.problem, filter(None, [stage.reason])))
        elif not has_result:
            return NightEnd.MENU if wants_menu else NightEnd.QUIT
        return None

    async def _wait(self) -> NightEnd | None:
        """Until there is a game to go to, or the night has ended, or the player leaves."""
        with closing(Inbox(self._online.lines, self._say, self._intercept)) as inbox:
            async for line in inbox.until(self._until_next, _WORDS):
                if (word := word_in(line, self._say)) in LEAVING:
                    return NightEnd.MENU if word == "menu" else NightEnd.QUIT
                key = "plain.rules" if word == "rules" else "night.words"
                await self._online.tell(*self._say(key).splitlines())
        return None

    async def _until_next(self) -> None:
        while True:
            self._changed.clear()
            await self._tell_news()
            if self._over or self._wants_game or self._night.status is NightStatus.SEATED:
                return
            await self._changed.wait()

    async def _tell_news(self) -> None:
        night, say, tell = self._night, self._say, self._online.tell
        view, last = night.view, night.view.last_game
        if last and last.graded and last != self._result_told and view.own and view.standings:
            self._result_told, summary = last, view.standings.night
            await tell(words.result_line(say, last), words.place_line(say, view.own, summary))
            await tell(words.headline(say, summary, night.seconds_left))
        if last != self._mistake_told and (
            mistake := words.mistake_line(say, last, night.mistake_position)
        ):
            self._mistake_told = last
            await tell(mistake)
        if night.status is not self._status_told and not self._over:
            self._status_told = status = night.status
            needs_word = status.sits_out or status is NightStatus.LEFT_GAME
            await tell(words.status_line(say, night.status), *[say("night.type_play")] * needs_word)

    def _intercept(self, line: str) -> bool:
        """The night's words work during a game too."""
        if (word := club_word_in(line, self._say)) in ("pause", "play", "standings"):
            self._obeying.start(self._obey(word))
            return True
        piped = not (self._playing or self._online.lines.interactive)
        if piped and self._late_answers and line.strip().isdigit():
            self._late_answers -= 1
            return True
        return False

    async def _obey(self, word: str) -> None:
        night, say, tell = self._night, self._say, self._online.tell
        try:
            if word == "standings":
                await tell(*words.standings_lines(say, await self._online.lobby.club.standings()))
            elif word == "pause":
                await night.pause()
                await tell(*[say("night.pause_after")] * self._playing)
            else:
                await night.play_on()
                self._wants_game = night.status is NightStatus.LEFT_GAME and not self._playing
                await tell(*[say("night.play_after")] * self._playing)
        except ProblemError as error:
            await tell(say.problem(error.problem))
        self._changed.set()


def _forfeited(room: RoomClient) -> bool:
    return bool(room.view.update and room.view.role.seats & room.view.update.view.forfeits)
