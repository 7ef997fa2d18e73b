"""Runs a club night: it takes the host's and the players' requests, and seats whoever is free."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

from ai.coach import Coach
from ddd_tui.bus.night_view import NightStage, NightSummary
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import RoomKind
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.events import Decided, TimedOut
from ddd_tui.lobby.night import games, pairing
from ddd_tui.lobby.night.followers import NightFollowers
from ddd_tui.lobby.night.grading import NightGrader
from ddd_tui.lobby.night.standings import points_of
from ddd_tui.lobby.night.state import NightState
from ddd_tui.lobby.room_directory import RoomDirectory
from ddd_tui.lobby.sessions import LobbySession
from ddd_tui.runtime.log import log
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.storage.server import nights
from ddd_tui.storage.server.nights import NightPlayer

TICK_SECONDS = 1.0


class NightDirector:
    """Results are stored by each game's journal, so all that is lost in a crash is who waits.

    While a night is planned or going on, it looks at it once a `TICK_SECONDS`, and after a change.
    """

    def __init__(self, context: LobbyContext, rooms: RoomDirectory, coach: Coach) -> None:
        self.state = NightState(context, rooms)
        self.followers = NightFollowers(self.state, context.sessions)
        self._context, self._rooms = context, rooms
        self._database, self._attendance = context.database, self.state.attendance
        self._one_at_a_time = asyncio.Lock()
        self._timer = OneShotTimer()
        self._stale = False
        self._closed = False
        self._grader = NightGrader(context, coach, self.note_change)
        self._lots = Random()
        context.events.on(Decided, self._note_result)
        context.events.on(TimedOut, self._note_timeout)

    async def restore(self) -> None:
        async with self._changing():
            await self.state.load()
            for player in self.state.players if self.state.stage is not NightStage.OVER else ():
                if player.member and not player.paused:
                    self._attendance.expect(player.member)

    def close(self) -> None:
        self._closed = True
        self._timer.cancel()
        self.followers.close()

    def coming(self) -> NightSummary | None:
        """The night that is planned or going on."""
        return None if self.state.stage is NightStage.OVER else self._summary()

    def note_change(self) -> None:
        """Something stored has changed, such as a name."""
        self._stale = True
        self._look_in(0)

    async def reload(self) -> None:
        """Like `note_change`, but what is stored is shown by the time it returns."""
        async with self._changing():
            pass

    async def start(self, name: str, seats: int, delay: float, seconds: float) -> NightSummary:
        async with self._changing():
            if self.state.stage is not NightStage.OVER:
                raise ProblemError("night.already", starts=self._summary().starts)
            starts = time.time() + delay
            await self._database.write(nights.add, name, seats, starts, starts + seconds)
            self._attendance.clear()
        return self._summary()

    async def stop(self) -> NightSummary:
        async with self._changing():
            if (before := self.coming()) is None:
                raise ProblemError("night.none_to_stop")
            if before.stage is NightStage.PLANNED:
                await self._database.write(nights.drop, before.id)
                self._context.sessions.announce(Problem("night.called_off"))
            else:
                await self._database.write(nights.set_end, before.id, time.time())
        return before if before.stage is NightStage.PLANNED else self._summary()

    def check_open(self, member: int) -> None:
        """Somebody whose last game is under way can still come back to it."""
        stage = self.state.stage
        if stage is NightStage.OVER:
            raise ProblemError("night.over" if self.state.night else "night.none")
        if stage is NightStage.ENDING and member not in self.state.by_member:
            raise ProblemError("night.too_late")

    async def join(self, member: int, session: str) -> None:
        async with self._changing():
            self.check_open(member)
            await self._database.write(nights.join, self._summary().id, member)
            self._attendance.attend(member, session)

    def come_back(self, session: LobbySession, id_: str) -> None:
        """It ends no pause, and takes a player from another device only with their seat."""
        member, new = session.member.id, session.identity
        earlier = self._attendance.session(member)
        # They may be back before their old connection is seen to be dead.
        has_seat = session.visitor and session.visitor.code == self.state.tables.get(member)
        same_page = earlier and new.in_browser and earlier.identity.device == new.device
        if member in self._attendance and (has_seat or same_page or not earlier):
            self._attendance.attend(member, id_)
            self._look_in(0)

    async def pause(self, member: int, session: str) -> None:
        if self._attendance.session_id(member) in (None, session):
            async with self._changing():
                await self._pause([member])

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[None]:
        """A request's own change is shown before it is answered."""
        async with self._one_at_a_time:
            yield
            await self.state.load()
            self._show()
        self._look_in(0)

    def _note_result(self, event: Decided) -> None:
        if (game := event.game).options.kind is RoomKind.NIGHT:
            for member in game.members:
                if self.state.tables.get(member) == game.code:
                    self._attendance.note_playing(member)
            self.note_change()

    def _note_timeout(self, event: TimedOut) -> None:
        if event.game.options.kind is RoomKind.NIGHT:
            for member in event.members:
                self._attendance.pause(member)
            self._context.in_background(self._pause(event.members))

    def _look_in(self, seconds: float) -> None:
        left = self._timer.seconds_left
        if not self._closed and (left is None or seconds < left):
            self._timer.set(seconds, lambda: self._context.in_background(self._look()))

    async def _look(self) -> None:
        async with self._one_at_a_time:
            try:
                if self._stale and not self._closed:
                    self._stale = False
                    await self.state.load()
                if self.state.stage is not NightStage.OVER and not self._closed:
                    await self._direct()
                self._show()
            except ProblemError:
                self._stale = True
                raise
            finally:
                if self._stale or self.state.stage is not NightStage.OVER:
                    self._look_in(TICK_SECONDS)

    async def _direct(self) -> None:
        state = self.state
        await self._pause(self._attendance.overdue())
        if self._stale:  # a game has ended meanwhile, and its players must not meet unawares
            return
        state.survey()
        for member in state.tables:
            self._attendance.note_playing(member)
        is_held_up = self._context.draining or self._context.clock.is_stopped or self._closed
        if state.stage is NightStage.RUNNING and not is_held_up:
            self._seat_the_free()
        self._grader.catch_up(state.players)
        if state.stage is NightStage.ENDING and not (state.games or self._grader.busy):
            await self._database.write(nights.set_over, self._summary().id)
            await state.load()
            log("night-over", night=self._summary().id)

    async def _pause(self, members: list[int]) -> None:
        for member in members:
            self._attendance.pause(member)
        if members and self.state.night:
            await self._database.write(nights.pause, self.state.night.id, members)

    def _seat_the_free(self) -> None:
        state, night = self.state, self._summary()
        free = [self._as_free(each) for each in state.players if self._is_free(each.member)]
        for table in pairing.seat(free, night.seats, others_playing=bool(state.games)):
            order = pairing.in_order(table, self._lots)
            sessions = filter(None, (self._attendance.session(each.member) for each in order))
            game = games.night_game(night.id, [session.member for session in sessions])
            log("game-began", game=game.id, people=len(table), rated=False)
            self._rooms.open_playing(game)

    def _is_free(self, member: int | None) -> bool:
        """Nobody is taken from a game of their own, or seated while their connection is gone."""
        session = self._attendance.session(member) if member else None
        if not (member and session) or member in self.state.tables:
            return False
        if any(room.state.keeps_busy(member) for room in self._rooms.known_to(member)):
            return False  # perhaps on another connection
        room = self._rooms.visited_by(session.visitor)
        return not room or not room.state.rules.keeps_from_night or member not in room.state.players

    def _as_free(self, player: NightPlayer) -> pairing.FreePlayer:
        assert player.member
        waited, has_played = self._attendance.waited(player.member)
        since_start = time.time() - self.state.night.starts if self.state.night else 0
        return pairing.FreePlayer(
            player.member,
            points_of(player),
            min(waited, since_start),
            rested=waited >= pairing.REST_SECONDS or not has_played,
            last_game=player.results[-1].game if player.results else None,
            first_moves=sum(result.began - 1 / result.people for result in player.results),
        )

    def _show(self) -> None:
        self.state.survey()
        self.followers.publish()
        self._context.feed.note_change()

    def _summary(self) -> NightSummary:
        table = self.state.standings()
        assert table
        return table.night
