"""A table on a server and the people round it, from its opening through every rematch."""

import asyncio
from collections.abc import Iterable
from functools import partial

from ddd_tui.bus.commands import Reclaim
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import ClosedView, RoomOptions, RoomView
from ddd_tui.bus.updates import Updated
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.events import Began, Introduced, Left, RoomClosed
from ddd_tui.lobby.hosted_game import HostedGame
from ddd_tui.lobby.kinds import TableWait
from ddd_tui.lobby.room_state import Closed, Finished, Playing, RoomState, Waiting
from ddd_tui.lobby.room_views import view_for
from ddd_tui.lobby.solo import solo_rematch
from ddd_tui.lobby.visitor import Visitor
from ddd_tui.lobby.waiting_room import Countdown, TakenSeat, WaitingRoom
from ddd_tui.runtime.log import log, log_crash
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.storage.server import chat, games, rooms
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.storage.server.members import Member


class Room:
    """Moves its `state` from stage to stage, and shows every change to its visitors.

    Its plain methods see and leave a consistent state. Begin with `wait` or `play`.
    """

    def __init__(self, context: LobbyContext, code: str, options: RoomOptions) -> None:
        self.state = RoomState(code, options, OneShotTimer(context.clock))
        self._context, self._limits = context, context.limits
        self._running: asyncio.Task[None] | None = None
        self._counting: Countdown | None = None
        self._expiry = OneShotTimer(context.clock)

    @property
    def expires(self) -> bool:
        """Whether it is only waiting for its players to come back, and will not for ever."""
        return self._expiry.due is not None

    def wait(self, waiting: WaitingRoom, expected: Iterable[int] = ()) -> None:
        """The `expected` members are led here when they connect."""
        self.state.expected = set(expected)
        self._introduce(*self.state.expected, *(waiting.last.members if waiting.last else ()))
        self.state.stage = Waiting(waiting)
        self._expiry.set(self._limits.invitation_seconds, self._expire)

    def play(self, game: StoredGame) -> None:
        """A game that needs no waiting room: a solo game, or one that was stored."""
        self._introduce(*game.members)
        self.state.chat = list(game.chat)
        self.state.lines_said = game.chat[-1].number if game.chat else 0
        self._host(game)
        if game.shared:
            self._note_deserted(decided=False)

    def enter(self, member: Member, *, at_game: bool = False) -> Visitor:
        """In a seat if there is one. An older visit gives way, since its connection may be dead.

        With `at_game`, they are shown a game that has finished, and not the wait for the next.
        """
        state, waiting = self.state, self.state.waiting_room
        if older := state.visitors.get(member.id):
            self._dismiss([older], Problem("room.taken_over"))
        at_game = not waiting or (at_game and state.game is not None)
        visitor = state.visitors[member.id] = Visitor(member, state.code, at_game=at_game)
        self._introduce(member.id)
        state.expected.discard(member.id)
        if waiting and waiting.has_seat_for(member):
            waiting.seat(member)
        elif isinstance(state.stage, Playing):
            state.stage.game.came(member.id)
        if member.id in state.players and not state.rules.result_seconds:
            self._expiry.cancel()
        self._settle(newcomer=visitor)
        return visitor

    def leave(self, visitor: Visitor, *, cut_off: bool = False) -> None:
        state, member = self.state, visitor.member.id
        self._dismiss([visitor], None)
        if waiting := state.waiting_room:
            if waiting.seats.pop(member, None) and cut_off and waiting.outlives_its_people:
                state.expected.add(member)
            elif isinstance(waiting, TableWait) and not cut_off:
                write = self._context.database.write(rooms.note_leaving, state.code, member)
                self._context.in_background(write)
        elif (game := state.game) and member in state.players:
            if not game.stored.shared:  # it waits in storage, and takes no room here
                self.close(Problem("room.player_left"))
                return
            game.left(member)
            self._context.events.emit(Left(game.stored, member, isinstance(state.stage, Finished)))
            if game.clock.deserted:
                self._note_deserted(decided=game.decided)
        self._settle()

    def cut_off(self, visitor: Visitor, *, comes_back: bool) -> None:
        """A client that `comes_back` connects again by itself."""
        waiting, member = self.state.waiting_room, visitor.member.id
        seat = waiting.seats.get(member) if waiting else None
        held = waiting and seat and waiting.seconds_held(seat, self._limits, comes_back=comes_back)
        if not (seat and held):
            self.leave(visitor, cut_off=True)
            return
        self._dismiss([visitor], None)
        seat.ready, seat.held = False, OneShotTimer(self._context.clock)
        seat.held.set(held, lambda: self._free_seat(seat))
        self.state.expected.add(member)
        self._settle()

    async def until_started(self, member: int) -> None:
        """Until its game has made the steps that need nobody."""
        if game := self.state.game:
            await game.submit(member, Reclaim())  # which changes nothing, and is answered then
            self._close_if_unused()

    async def forget(self, member: int, name: str) -> None:
        """Take out a deleted member who has left: their seat and words, and their name for this."""
        state = self.state
        ids = {member, *(old for old, new in state.new_ids.items() if new == member)}
        state.drop_chat(ids)
        if (waiting := state.waiting_room) and (seat := waiting.seats.pop(member, None)):
            seat.held.cancel()
        last = state.last_game
        seats = [seat for who, seat in last.members.items() if who in ids] if last else []
        if last and seats and not last.shared:
            self.close(Problem("room.player_left"))
        if game := state.game:
            await asyncio.gather(*(game.vacate(seat, name) for seat in seats if seat is not None))
        match state.stage:  # the game may have ended meanwhile
            case Waiting(room):
                state.stage = Waiting(room.without(ids, name))
            case Finished(ended, WaitingRoom() as room):
                state.stage = Finished(ended, room.without(ids, name))
        state.expected -= ids
        if not isinstance(state.stage, Closed):
            self._settle()

    async def say(self, visitor: Visitor, text: str) -> None:
        """A slow game's chat is stored first."""
        state, line = self.state, self.state.new_line(visitor.member, text)
        if not (state.rules.is_live or state.is_for_watchers(line)) and state.game_id:
            await self._context.database.write(chat.add_to_game, state.game_id, line)
        state.add_chat(line)
        self._publish()

    def add_word(self, visitor: Visitor, word: str) -> None:
        if waiting := self.state.waiting_room:
            waiting.add_word(visitor.member.id, word)
            self._publish()

    def renamed(self, member: Member) -> None:
        """A game that has begun keeps the names that it began with."""
        if (waiting := self.state.waiting_room) and member.id in waiting.seats:
            waiting.seats[member.id].member = member
            self._publish()

    def ready(self, visitor: Visitor) -> None:
        waiting, member = self.state.waiting_room, visitor.member.id
        if waiting and (member in waiting.seats or waiting.is_hosted_by(member)):
            self._context.check_not_draining()
            waiting.make_ready(member)
            visitor.at_game = False
            self._settle()

    def rematch(self, visitor: Visitor) -> None:
        match self.state.stage:
            case Finished(game, None) if game.stored.shared:
                raise ProblemError("refused.not_here")
            case Finished(game, None) if visitor.member.id in game.stored.members:
                self._context.check_not_draining()
                self._begin(solo_rematch(game.stored))
            case Finished(_, WaitingRoom()):
                visitor.at_game = False
                self._settle()

    def close(self, reason: Problem | None = None) -> None:
        """For good: the lobby forgets the room, and so does the database."""
        if not isinstance(self.state.stage, Closed):
            self.suspend(reason)
            self._context.events.emit(RoomClosed(self.state.code, reason))

    def suspend(self, reason: Problem | None = None) -> None:
        """As when the server stops: what is stored of the room stays."""
        self._dismiss(self.state.visitors.values(), reason)
        self.state.countdown.cancel()
        self._expiry.cancel()
        self._stop_game()
        self.state.stage = Closed()

    def _introduce(self, *members: int) -> None:
        for member in members:
            self._context.events.emit(Introduced(self.state.code, member))

    def _note_deserted(self, *, decided: bool) -> None:
        if seconds := self.state.rules.seconds_deserted(self._limits, decided=decided):
            self._expiry.set(seconds, self._expire)

    def _free_seat(self, seat: TakenSeat) -> None:
        waiting, member = self.state.waiting_room, seat.member.id
        if waiting and waiting.seats.get(member) is seat:
            del waiting.seats[member]
            if not waiting.outlives_its_people:
                self.state.expected.discard(member)
            self._settle()

    def _settle(self, newcomer: Visitor | None = None) -> None:
        """Do whatever follows from a change in who is here or ready, and show the outcome."""
        state, waiting = self.state, self.state.waiting_room
        if waiting and waiting.agreed:
            self._start()
            return
        if waiting and (why := waiting.pointless):
            self.close(why)
            return
        self._count_down(waiting.countdown(self._limits) if waiting else None)
        if waiting and not (waiting.seats or waiting.outlives_its_people):
            waiters = (each for each in state.visitors.values() if not each.at_game)
            self._dismiss(waiters, Problem("room.player_left"))
            if not state.visitors:
                self.close()
                return
        if waiting and waiting.deserted and not self.expires:
            self._expiry.set(self._limits.invitation_seconds, self._expire)
        self._context.feed.note_change()
        self._publish(newcomer)
        self._close_if_unused()

    def _close_if_unused(self) -> None:
        state = self.state
        if not (state.rules.is_live or state.visitors) and state.game and state.game.is_at_rest:
            self.close()

    def _count_down(self, countdown: Countdown | None) -> None:
        if not countdown:
            self.state.countdown.cancel()
        elif countdown != self._counting:
            end = partial(self.close, countdown.lapses) if countdown.lapses else self._start
            self.state.countdown.set(countdown.seconds, end)
        self._counting = countdown

    def _start(self) -> None:
        state, waiting = self.state, self.state.waiting_room
        assert waiting
        self._count_down(None)
        if self._context.draining:
            self.close(Problem("lobby.draining"))
            return
        # Whoever still looks at the last game has not asked for another, unless it is their match.
        for visitor in list(state.visitors.values()):
            if visitor.at_game and visitor.member.id not in waiting.match_players:
                self._dismiss([visitor], Problem("room.went_on"))
                waiting.seats.pop(visitor.member.id, None)
        self._begin(waiting.game(state.code))

    def _begin(self, game: StoredGame) -> None:
        log("game-began", game=game.id, people=len(game.members), rated=game.rated)
        self._host(game)

    def _host(self, stored: StoredGame) -> None:
        self._stop_game()
        game = HostedGame(self._context, stored)
        self.state.stage = Playing(game)
        self.state.expected.clear()
        for visitor in self.state.visitors.values():
            visitor.at_game = True
            game.came(visitor.member.id)
        self._running = self._context.tasks.start(self._run(game))
        self._context.events.emit(Began(stored))
        self._context.feed.note_change()

    def _stop_game(self) -> None:
        if self._running:
            self._running.cancel()
            self._running = None  # or its traceback would keep the game for the collector
        if game := self.state.game:
            game.close()

    async def _run(self, game: HostedGame) -> None:
        try:
            await game.run(lambda update: self._game_updated(game, update))
        except Exception as error:  # one table's fault is no reason to stop the others
            log_crash(error, game=game.stored.id)
            if game is self.state.game:
                self.close()  # the game is stored, and gets a new room when somebody continues it

    def _game_updated(self, game: HostedGame, update: Updated) -> None:
        state, finished = self.state, update.view.position.finished
        if game is not state.game:  # it has been cancelled, and has not stopped yet
            return
        if finished and isinstance(state.stage, Playing):
            self._finish(game)
            return
        if not finished:  # also after a mistyped last roll of real dice is taken back
            state.stage = Playing(game)
        self._publish()
        self._close_if_unused()

    def _finish(self, game: HostedGame) -> None:
        waiting = self.state.rules.wait_after(game.stored)
        self.state.stage = Finished(game, waiting)
        self._expiry.cancel()
        if seconds := self.state.rules.result_seconds:
            self._expiry.set(seconds, self.close)
        if waiting:
            for member, visitor in self.state.visitors.items():
                if member in game.stored.members:
                    waiting.seat(visitor.member)
            self.state.expected = set(waiting.match_players - waiting.seats.keys())
        self._settle()

    def _expire(self) -> None:
        """Its players have all gone. A game with a winner still counts, so the bots finish it."""
        stage = self.state.stage
        if isinstance(stage, Playing) and stage.game.stalled:
            self._expiry.set(self._limits.grace_seconds, self._expire)
            return
        if isinstance(stage, Playing) and stage.game.decided:
            stage.game.cover_everybody()
            return
        self.close(Problem("room.player_left"))
        if isinstance(stage, Playing):
            log("game-abandoned", game=stage.game.stored.id)
            database = self._context.database
            self._context.in_background(database.write(games.drop, stage.game.stored.id))

    def _publish(self, newcomer: Visitor | None = None) -> None:
        for visitor in self.state.visitors.values():
            if view := view_for(self.state, visitor, afresh=visitor is newcomer):
                visitor.stream.put(view)

    def _dismiss(self, visitors: Iterable[Visitor], reason: Problem | None) -> None:
        for visitor in list(visitors):
            del self.state.visitors[visitor.member.id]
            visitor.end(RoomView(self.state.code, self.state.options, ClosedView(reason)))
