"""A club night between games. It leads to each game, and each game leads back to it."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import ceil
from time import monotonic

from ddd_tui.bus.night_view import NightStage, NightStandings, NightStatus, NightSummary, NightView
from ddd_tui.bus.problems import ProblemError
from ddd_tui.client.night import NightClient, look_at_night
from ddd_tui.client.room import RoomClient
from ddd_tui.pages.blocks.club import Night, ScoreTable, WayBack
from ddd_tui.pages.blocks.common import Lineup, Offer, Phrase, Text
from ddd_tui.pages.blocks.game import Ask, Board
from ddd_tui.pages.board.game import ShownGame
from ddd_tui.pages.board.page import STAY, Part, offering
from ddd_tui.pages.board.playing import game_page
from ddd_tui.pages.club.welcome import WelcomePage
from ddd_tui.pages.page import Back, Go, Open, Page, Uncover
from ddd_tui.pages.question import QuestionPage
from ddd_tui.pages.user import User
from ddd_tui.pages.view import Action, Layout, Notice, PageView
from ddd_tui.runtime.streams import current
from ddd_tui.runtime.tasks import first_of
from ddd_tui.runtime.timers import each_second
from ddd_tui.text import night as words

READING_SECONDS = 5
"""After a game, this page stays for so long even if the next table is ready."""
_DAY = 86_400
_ALARMING = (NightStatus.TIMED_OUT, NightStatus.LEFT_GAME, NightStatus.ELSEWHERE)
_LABELS = {NightStatus.NOT_JOINED: "do.join", NightStatus.ELSEWHERE: "do.play_here"}


async def night(user: User, given: RoomClient | None = None) -> Page:
    """Opening it ends no pause, and takes nobody from another device. `given` is their game."""
    lobby = user.lobby
    coming = (await current(lobby.club.views())).night
    if coming and coming.stage is NightStage.PLANNED and coming.seconds_left > _DAY and not given:
        return _LaterNightPage(user, coming)
    if lobby.me.nameless and not given:
        if not (standings := (await current(lobby.club.projector_views())).standings):
            raise ProblemError("night.none")
        if standings.night.stage is NightStage.OVER:
            raise ProblemError("night.over")
        return WelcomePage(user, to_night=True)
    await lobby.club.join_night(only_if_playing=True)
    if not (view := await look_at_night(lobby)).standings:
        raise ProblemError("night.none")
    return NightPage(user, view, given)


class _LaterNightPage(Page):
    """Nobody waits for a night that is days away."""

    address = "/night"

    def __init__(self, user: User, night: NightSummary) -> None:
        super().__init__(user)
        self._night = night

    def view(self) -> PageView:
        name = words.title(self.say, self._night)
        when = Text(self.say("night.later", name=name, starts=self._night.starts))
        return PageView(name, (Lineup(), when), ends=True)


class NightPage(Page):
    """It follows the night also while a game covers it. Leaving it pauses the player."""

    address = "/night"

    def __init__(self, user: User, view: NightView, room: RoomClient | None) -> None:
        super().__init__(user)
        self._night = NightClient(user.lobby, user.server.exemption, view)
        self._first_room = room
        self._in_sight = False
        self._entering = False
        self._wants_game = asyncio.Event()
        self._read_by = 0.0
        self._final: NightStandings | None = None
        self._over = asyncio.Event()
        if room:
            self._night.note_visit(room.view.code)

    async def load(self) -> None:
        if self._first_room:
            self.go(Open(self._game(self._first_room)))
            self._first_room = None
        elif self._night.has_visited:
            self._read_by = monotonic() + READING_SECONDS * (not self.user.in_lines)

    async def run(self) -> None:
        await first_of(self._night.follow(self._heard), self._go_to_games(), self._fetch_final())

    async def follow(self) -> None:
        self._in_sight = True
        try:
            await each_second(self.changed)
        finally:
            self._in_sight = False

    def view(self) -> PageView:
        say, night = self.say, self._night
        status = NightStatus.SEATED if self._entering else night.status
        standings, own = self._final or night.view.standings, night.view.own
        if status is NightStatus.CALLED_OFF:
            standings = own = None
        rows = standings.rows if standings else ()
        if own and all(row.name != own.name for row in rows):
            rows = (*rows, own)
        last, command = night.view.last_game, self._return_command()
        mistake = words.mistake_line(say, last, night.mistake_position)
        full, brief = self._paragraphs(status, mistake)
        card = Night(standings, full, brief, own, ceil(night.seconds_left), status, last, mistake)
        blocks = (
            card,
            ScoreTable(rows, own.name if own else None),
            *[WayBack(command)] * bool(command),
        )
        return PageView(
            words.title(say, standings.night) if standings else say("night.title"),
            blocks,
            (*self._offers(status), Offer("standings")),
            Layout.COLUMNS,
            back=say("do.leave"),
            loading=status is NightStatus.OVER and not self._final,
            ends=status.ended,
        )

    async def act(self, action: Action) -> Go:
        night = self._night
        match action.id:
            case "pause":
                await night.pause()
            case "standings":
                return await standings_now(self.user)
            case "arrive" | "play" | "to_game":
                if action.id != "to_game":
                    await night.play_on()
                if night.status is NightStatus.LEFT_GAME and action.id != "arrive":
                    self._read_by = 0
                    self._enter()
        self._heard()
        return None

    def back(self) -> Go:
        if not self._entering or self.user.in_lines:
            return Back()

        async def leave() -> None:
            self.go(Back())

        title, question, yes = map(self.say, ("night.title", "night.ask_leave", "night.leave_game"))
        return Open(QuestionPage(self.user, self.address, (title, question, yes), leave))

    async def leave(self) -> None:
        await self._night.pause()

    def _offers(self, status: NightStatus) -> Iterator[Offer]:
        """Pause stays on offer while a game starts, or a late tap would land on Leave."""
        say = self.say
        sits_out = self._night.chose_pause if self._entering else status.sits_out
        listed = not (status.ended or status in (NightStatus.LEFT_GAME, NightStatus.LAST_GAMES))
        if status is NightStatus.LEFT_GAME:
            yield Offer("to_game", say("do.back_to_game"))
        yield Offer("play", say(_LABELS.get(status, "do.resume")) * (listed and sits_out))
        yield Offer("pause", say("do.pause") * (listed and not sits_out))

    def _paragraphs(
        self, status: NightStatus, mistake: str
    ) -> tuple[tuple[Phrase, ...], tuple[Phrase, ...]]:
        """In full, and for a small screen."""
        say, view = self.say, self._night.view
        standings, own, last = view.standings, view.own, view.last_game
        tone = "danger" if status in _ALARMING else "good"
        now = Phrase(words.status_line(say, status), tone, strong=True)
        if not standings or status is NightStatus.CALLED_OFF:
            return (now,), (now,)
        place = Phrase(words.place_line(say, own, standings.night) if own and own.games else "")
        if status is NightStatus.OVER:
            prizes = [Phrase(line, "accent") for line in words.prizes(say, standings)] or [now]
            return (*prizes, place), (*prizes, place)
        if last and status is not NightStatus.LEFT_GAME:
            result = Phrase(f"{words.result_line(say, last)} {mistake}")
            return (now, result, place), (now, result)
        about, command = Phrase(say("night.about"), "dim"), self._return_command()
        return (now, about), (
            now,
            Phrase(say("table.return", command=command), "dim") if command else about,
        )

    def _return_command(self) -> str:
        code, address = self.user.lobby.me.return_code, self.user.server.address
        return address.command("night", code, terminal=not self.user.in_lines) if code else ""

    def _heard(self) -> None:
        status = self._night.status
        if status is NightStatus.SEATED:
            self._enter()
        elif status is NightStatus.OVER:
            self._over.set()
        self.changed()

    def _enter(self) -> None:
        self._entering = True
        self._wants_game.set()

    async def _go_to_games(self) -> None:
        """The seat is taken at once, whenever the board is shown."""
        while await self._wants_game.wait():
            patient = self.user.in_lines
            if not (self._in_sight or patient or not self._night.has_visited):
                self._read_by = monotonic() + READING_SECONDS
                self.go(Uncover())  # the end of the last game is still shown, or the rules over it
            try:
                room = await self._night.go_to_game()
            except ProblemError as error:
                self.tell(error.problem)
            else:
                await asyncio.sleep(self._read_by - monotonic())
                game = Open(self._game(room))
                if not isinstance(self.wants, Back):
                    self.go(game if patient else Uncover(game))
            self._wants_game.clear()
            self._entering = False

    async def _fetch_final(self) -> None:
        """A player's own view has only the first rows."""
        await self._over.wait()
        standings = self._night.view.standings
        with suppress(ProblemError):
            standings = standings and await self.user.lobby.club.standings(standings.night.id)
        self._final = standings
        self.changed()
        await asyncio.Future()

    def _game(self, room: RoomClient) -> Page:
        self.user.room = room
        return game_page(self.user, room, partial(AtNight, room=room, night=self._night))


class AtNight(Part):
    """What a night adds to a game: pausing after it, and a question before it is forfeited."""

    def __init__(self, game: ShownGame, room: RoomClient, night: NightClient) -> None:
        super().__init__(game)
        self._room, self._night = room, night
        game.calls += 1

    def address(self) -> str:
        return NightPage.address

    def adorn(self, view: PageView, board: Board) -> tuple[PageView, Board]:
        say, pausing = self.say, self._night.chose_pause
        offers = (
            Offer("pause_after", say("do.pause_after") * (not pausing)),
            Offer("play_after", say("do.resume") * pausing),
            Offer("standings"),
        )
        at_stake = say("night.ask_leave") * (not self._room.view.has_night_result)
        return offering(view, *offers)._replace(parting=say("night.left"), at_stake=at_stake), board

    async def act(self, action: Action) -> Go:
        match action.id:
            case "pause_after":
                await self._night.pause()
                return Notice((self.say("night.pause_after"),), "accent")
            case "play_after":
                await self._night.play_on()
                return Notice((self.say("night.play_after"),), "accent")
            case "standings":
                return await standings_now(self.user)
            case "leave_game":
                return Back()
        return None

    def back(self) -> Go:
        say, game = self.say, self.game
        if not game.moment or self._room.view.has_night_result:
            return Back()
        options = (Offer("no", say("resign.no")), Offer("leave_game", say("night.leave_game")))
        if not isinstance(game.asked, Ask):
            game.ask_aside(Ask(say("night.ask_leave"), options))
        return STAY

    def leave(self) -> None:
        self._night.note_leaving(self._room.view)


async def standings_now(user: User) -> Notice:
    """For somebody who cannot see them."""
    return Notice(tuple(words.standings_lines(user.say, await user.lobby.club.standings())), "text")
