"""A club night between games. It leads to each game, and each game leads back to it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from ddd_tui.bus.night_view import NightStatus, NightView
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.client.night import NightClient
from ddd_tui.client.room import RoomClient
from ddd_tui.text import night as words
from ddd_tui.ui.drawing.text import Span
from ddd_tui.ui.screens.base import REQUESTS, BaseScreen
from ddd_tui.ui.screens.game.screen import GameScreen
from ddd_tui.ui.screens.online.night_policy import NightPolicy
from ddd_tui.ui.screens.online.question import QuestionScreen
from ddd_tui.ui.screens.online.room_stream import RoomResult
from ddd_tui.ui.services import Online
from ddd_tui.ui.widgets.bars import KeyHint
from ddd_tui.ui.widgets.group import Group
from ddd_tui.ui.widgets.night.card import NightCard, OwnNight, final_words
from ddd_tui.ui.widgets.night.return_line import ReturnLine
from ddd_tui.ui.widgets.night.standings_table import RankedPlayers, StandingsTable

READING_SECONDS = 5
"""After a game, this screen stays for so long even if the next table is ready."""

_ALARMING = (NightStatus.TIMED_OUT, NightStatus.LEFT_GAME, NightStatus.ELSEWHERE)
_PAUSE, _PLAY_ON = KeyHint("p", "pause", "p"), KeyHint("p", "resume", "p")
_BY_STATUS = {
    NightStatus.WAITING: _PAUSE,
    NightStatus.HELD_UP: _PAUSE,
    NightStatus.EARLY: _PAUSE,
    NightStatus.PAUSED: _PLAY_ON,
    NightStatus.WAS_PAUSED: _PLAY_ON,
    NightStatus.TIMED_OUT: _PLAY_ON,
    NightStatus.NOT_JOINED: KeyHint("p", "join", "p"),
    NightStatus.ELSEWHERE: KeyHint("p", "play_here", "p"),
    NightStatus.LEFT_GAME: KeyHint("enter", "back_to_game", "enter"),
}


class NightScreen(BaseScreen[None]):
    """It follows the night also while a game covers it. Leaving it pauses the player.

    `room` is a game of theirs to begin with.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "pause_or_play", id="night.pause"),
        Binding("enter", "back_to_game", id="night.back_to_game"),
        Binding("up,left", "read(-1)", id="night.previous"),
        Binding("down,right", "read(1)", id="night.next"),
    ]

    def __init__(
        self,
        online: Online,
        view: NightView,
        room: RoomClient | None = None,
        warnings: Sequence[Problem] = (),
    ) -> None:
        super().__init__("-night")
        self._online = online
        self._night = NightClient(online.lobby, online.exemption, view)
        self._first_room = room
        self._problem = self.context.describe(*warnings)
        self._card, self._table = NightCard(), StandingsTable()
        self._entering = False
        self._read_by = 0.0
        if room:
            self._night.note_visit(room.view, has_result=False)

    def body(self) -> ComposeResult:
        yield Group(self._card, self._table, id="night")
        if command := self._return_command:
            yield ReturnLine(command)

    def on_mount(self) -> None:
        self.start(self._follow)
        self.set_interval(1, self._tick)
        if room := self._first_room:
            self.call_later(self._show_game, room)

    def fill(self) -> None:
        night, say = self._night, self.say
        standings, own = night.view.standings, night.view.own
        if night.status is NightStatus.CALLED_OFF:
            standings = own = None
        action = filter(None, [self._action])
        title = words.title(say, standings.night) if standings else say("night.title")
        self.frame(title, *action, KeyHint("esc", "leave", "escape"))
        clock = words.countdown(night.seconds_left)
        self._card.show(OwnNight(standings, own, clock, self._paragraphs()))
        rows = standings.rows if standings else ()
        if own and all(row.name != own.name for row in rows):
            rows = (*rows, own)
        self._table.show(RankedPlayers(rows, own.name if own else None))

    def action_pause_or_play(self) -> None:
        if self._action == _PAUSE:
            self._ask(self._night.pause)
        elif self._action and self._action.key == "p":
            self._ask(self._night.play_on)

    def action_leave(self) -> None:
        def answered(yes: bool | None) -> None:
            if yes:
                self.finish(None)

        if self._entering:
            texts = map(self.say, ("night.title", "night.ask_leave", "night.leave_game"))
            self.app.push_screen(QuestionScreen(*texts), answered)
        else:
            self.finish(None)

    @property
    def _action(self) -> KeyHint | None:
        """Pause stays where it is while a game starts, or a late tap would land on Leave."""
        if self._entering:
            return _PLAY_ON if self._night.chose_pause else _PAUSE
        return _BY_STATUS.get(self._night.status)

    def action_back_to_game(self) -> None:
        if self._night.status is NightStatus.LEFT_GAME and not self._entering:
            self._entering, self._read_by = True, 0
            self.start(self._enter, group=REQUESTS)

    def _paragraphs(self) -> tuple[Span, ...]:
        night, say, status = self._night, self.say, self._night.status
        standings, own = night.view.standings, night.view.own
        now = say("night_status.seated") if self._entering else words.status_line(say, night.status)
        calm = self._entering or status not in _ALARMING
        first = (Span(now, "good bold" if calm else "danger bold"), Span(self._problem, "danger"))
        if not standings or status is NightStatus.CALLED_OFF:
            return first
        place = Span(words.place_line(say, own, standings.night) if own and own.games else "")
        if status is NightStatus.OVER:
            return (*(final_words(say, standings) or first), place)
        if (last := night.view.last_game) and (
            self._entering or status is not NightStatus.LEFT_GAME
        ):
            mistake = words.mistake_line(say, last, night.mistake_position)
            told = f"{words.result_line(say, last)} {mistake}"
            return (*first, Span(told), *(() if self.context.small else (place,)))
        command = self._return_command if self.context.small else None
        about = say("table.return", command=command) if command else say("night.about")
        return (*first, Span(about, "dim"))

    @property
    def _return_command(self) -> str | None:
        code = self._online.lobby.me.return_code
        return code and self._online.address.command("night", code, terminal=True)

    def _tick(self) -> None:
        if self.is_active and not self._night.status.ended:
            self.fill()

    async def _follow(self) -> None:
        with suppress(ProblemError):  # the session has ended, and the app is about to
            await self._night.follow(self._changed)

    def _changed(self) -> None:
        if self._night.status is NightStatus.SEATED and not self._entering:
            self._entering = True
            self.start(self._enter)
        if self.is_active:
            self.fill()

    @work(group=REQUESTS, description="ask about the night")
    async def _ask(self, request: Callable[[], Awaitable[None]]) -> None:
        self._problem = ""
        try:
            await request()
        except ProblemError as error:
            self._problem = self.context.describe(error.problem)
        self._changed()

    async def _enter(self) -> None:
        """The seat is taken at once, whenever the board is shown."""
        if not self.is_active:  # the end of the last game is still shown, or the rules over it
            self._read_by = monotonic() + READING_SECONDS
            self.close_those_above()
        await asyncio.sleep(0)
        try:
            room = await self._night.go_to_game()
        except ProblemError as error:
            self._problem = self.context.describe(error.problem)
        else:
            await asyncio.sleep(self._read_by - monotonic())
            self.close_those_above()
            self._problem = ""
            self._show_game(room)
            if self.context.settings.bell:
                self.app.bell()
        finally:
            self._entering = False
        self._changed()

    def _show_game(self, room: RoomClient) -> None:
        screen = GameScreen(NightPolicy(self._online, room, self._night))
        self.app.push_screen(screen, partial(self._game_ended, room))

    def _game_ended(self, room: RoomClient, result: RoomResult | None) -> None:
        room.leave()
        if not self._entering:
            self._night.note_visit(room.view, has_result=room.view.has_night_result)
            self._read_by = monotonic() + READING_SECONDS
            self._problem = self.context.describe(result) if isinstance(result, Problem) else ""
            self._changed()
