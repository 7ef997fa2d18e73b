"""Slow games. They live in the database, and get a room when somebody looks or their time is up."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress

from ddd_tui.bus.lobby_view import MOST_TABLES_LISTED, RoomSummary
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.engine.forfeits import Forfeit, forfeits
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.events import Left, SlowStepStored
from ddd_tui.lobby.room import Room
from ddd_tui.lobby.room_directory import RoomDirectory
from ddd_tui.lobby.waiting_room import WaitingRoom
from ddd_tui.runtime.log import log
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.storage.server import news, offers, slow_games
from ddd_tui.storage.server.games import GameRow, StoredGame
from ddd_tui.storage.server.members import Member
from ddd_tui.storage.server.offers import StoredOffer
from ddd_tui.table.backlog import RETRY_SECONDS

_LOOK_SECONDS = 60
_AT_A_TIME = 20  # overdue games, so that many of them hold up no live game


class SlowPlay:
    """Once a minute it stores the uptime, ends old offers, and opens the games that are overdue."""

    def __init__(self, context: LobbyContext, rooms: RoomDirectory) -> None:
        self.tables: tuple[RoomSummary, ...] = ()
        """The public offers that have waited longest."""
        self._context, self._database, self._rooms = context, context.database, rooms
        self._timer = OneShotTimer(context.clock)
        self._is_open = False
        self._stored_at = 0.0
        context.events.on(SlowStepStored, self._note_step)
        context.events.on(Left, self._note_left)

    @property
    def start(self) -> float:
        """When the uptime would have been 0 without any downtime. Add it to a deadline."""
        return time.time() - self._context.clock.now()

    async def restore(self) -> None:
        """Before any timer is set, since it sets their clock."""
        self._stored_at = await self._database.read(slow_games.uptime)
        self._context.clock.set_to(self._stored_at)
        await self._list_tables()
        self._is_open = True
        self._look_in(0)

    def close(self) -> None:
        self._timer.cancel()
        if self._is_open:
            self._is_open = False
            self._context.in_background(self._store_uptime())

    def room_of(self, game: StoredGame) -> Room:
        """Enter it at once, or it closes again when the game is at rest."""
        return self._rooms.with_code(game.code) or self._rooms.open_playing(game)

    async def open_all_of(self, member: int) -> None:
        for row in await self._database.read_in_turn(slow_games.seating, member):
            self._open(row)

    async def take(self, code: str, member: Member) -> None:
        """If the game begins, it waits until that has come to its first decision."""
        now = self._context.clock.now()
        offer, game = await self._database.write(offers.take, code, member, _game_of, now)
        if game:
            log("game-began", game=game.id, people=len(game.members), rated=game.rated)
            row = await self._database.read_in_turn(slow_games.with_code, code, member.id)
            if row and (room := self._open(row)):
                await room.until_started(member.id)
            for other in game.members.keys() - {member.id}:
                names = ", ".join(slow_games.against(game.record, game.members[other]))
                self._context.sessions.announce_to(
                    [other], Problem("slow.has_begun", {"name": names}), code
                )
        await self.note_changed([offer])

    async def note_changed(self, changed: Iterable[StoredOffer]) -> None:
        await self._list_tables()
        await self.tell({member for offer in changed for member in offer.concerned})

    async def tell(self, members: Iterable[int]) -> None:
        """Bring the connections of these members up to date."""
        sessions, read = self._context.sessions, self._database.read_in_turn
        for member in filter(sessions.of, members):
            agenda, blocked = await read(news.standing, member)
            for session in sessions.of(member):
                session.agenda, session.blocked = agenda, blocked
                session.slow_changes += 1
                session.publish()

    def _look_in(self, seconds: float) -> None:
        if self._is_open:
            self._timer.set(seconds, lambda: self._context.in_background(self._look()))

    async def _look(self) -> None:
        self._look_in(_LOOK_SECONDS)
        database, now = self._database, self._context.clock.now()
        overdue = await database.read_in_turn(slow_games.overdue, now, _AT_A_TIME)
        for row in overdue:
            self._open(row)
        if len(overdue) == _AT_A_TIME:
            self._look_in(1)
        if now - self._stored_at > _LOOK_SECONDS / 2 and await self._store_uptime():
            while lapsed := await database.write(offers.lapse, now):
                await self.note_changed(lapsed)

    async def _store_uptime(self) -> bool:
        """Without a deadline to keep, it leaves the disk alone and gives False."""
        if is_needed := await self._database.read_in_turn(slow_games.has_deadlines):
            self._stored_at = self._context.clock.now()
            if not await self._try_storing():
                with self._context.clock.held():  # nobody can move, so no deadline may come nearer
                    while self._is_open and not await self._try_storing():  # noqa: ASYNC110
                        await asyncio.sleep(RETRY_SECONDS)
        return is_needed

    async def _try_storing(self) -> bool:
        with suppress(ProblemError):
            await self._database.write_one(slow_games.note_uptime, self._stored_at)
            return True
        return False

    def _open(self, row: GameRow) -> Room | None:
        try:
            return self.room_of(row.parse()) if self._is_open else None
        except ProblemError:
            log("game-unreadable", game=row.row["id"])
            self._context.in_background(self._database.write_one(slow_games.drop, row.row["id"]))
            return None

    async def _list_tables(self) -> None:
        listed = await self._database.read_in_turn(offers.public, MOST_TABLES_LISTED)
        self.tables = tuple(map(_summary, listed))
        self._context.feed.note_change()

    def _note_step(self, event: SlowStepStored) -> None:
        game = event.game
        self._context.in_background(self.tell(game.members))
        if not game.due:
            self._look_in(0)  # for the next game of a match
            for member, seat in game.members.items():
                names = ", ".join(slow_games.against(game.record, seat))
                ended = Problem(f"ended.{news.ending(game.record, seat)}", {"names": names})
                self._context.sessions.announce_to([member], ended, game.code)

    def _note_left(self, event: Left) -> None:
        game, member, finished = event
        if game.options.days:
            seen = self._database.write(news.note_look, game.id, member, finished=finished)
            self._context.in_background(seen)


def check_in_time(game: StoredGame, member: int, now: float = 0) -> None:
    """Raises `ProblemError` if the member has let a slow game's deadline pass."""
    seat, due = game.members.get(member), game.due
    if game.options.days and seat is not None:
        is_overdue = due and due.mover == seat and due.deadline <= now
        if is_overdue or seat in forfeits(game.record, Forfeit.ABSENT):
            raise ProblemError("slow.too_late", count=game.options.days)


def _game_of(offer: StoredOffer) -> StoredGame:
    waiting = WaitingRoom(offer.config, offer.options)
    for member in offer.people:
        waiting.seat(member)
    return waiting.game(offer.code)


def _summary(offer: StoredOffer) -> RoomSummary:
    config, options, names = offer.config, offer.options, tuple(p.name for p in offer.people)
    seats = config.seating.players
    return RoomSummary(
        offer.code, names, seats, config.length, options.rated, False, 0, options.days
    )
