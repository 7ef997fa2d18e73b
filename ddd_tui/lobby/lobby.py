"""The lobby's state: what the handlers of its requests work on."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any

from ai.coach import Coach
from ddd_tui.bus.admin_requests import FrontSummary
from ddd_tui.bus.identity import is_device
from ddd_tui.bus.interfaces import Decide
from ddd_tui.bus.lobby_view import (
    MOST_PEOPLE_LISTED,
    MOST_TABLES_LISTED,
    LobbyView,
    PlayerStatus,
    Presence,
    RoomSummary,
)
from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.transport import ReadingRequest
from ddd_tui.config.address import ServerAddress
from ddd_tui.config.limits import Limits
from ddd_tui.engine.notation import quoted
from ddd_tui.lobby import room_views
from ddd_tui.lobby.bans import BanList
from ddd_tui.lobby.challenges import Challenges
from ddd_tui.lobby.chat_limits import ChatLimits
from ddd_tui.lobby.club import Club
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.logins import Logins
from ddd_tui.lobby.night.director import NightDirector
from ddd_tui.lobby.room import Room
from ddd_tui.lobby.room_directory import RoomDirectory
from ddd_tui.lobby.sessions import LobbySession
from ddd_tui.lobby.slow import SlowPlay
from ddd_tui.runtime.addresses import network_of
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.storage.server import members
from ddd_tui.storage.server.database import Database
from ddd_tui.storage.server.key_file import KeyFile
from ddd_tui.storage.server.members import Member

WRONG_CODES_A_MINUTE = 10
_NETWORKS_REMEMBERED = 4096


class Lobby:
    """A server's sessions, rooms and bans. It takes no requests itself: see `LobbyService`."""

    def __init__(
        self,
        database: Database,
        decide: Decide,
        coach: Coach,
        limits: Limits,
        motd: Path,
        keys: KeyFile,
    ) -> None:
        self.context = LobbyContext(database, decide, limits)
        self.views = self.context.feed.add(self._view)
        self.database = database
        self.sessions = self.context.sessions
        self.rooms = RoomDirectory(self.context)
        self.night = NightDirector(self.context, self.rooms, coach)
        self.slow = SlowPlay(self.context, self.rooms)
        self.club = Club(self.context, self.rooms, self.night, self.slow, motd)
        self.challenges = Challenges(self.context, self.rooms)
        self.bans = BanList(database)
        self.keys = keys
        self.logins = Logins()
        self.since = monotonic()
        self.address: ServerAddress | None = None
        self.fronts: tuple[FrontSummary, ...] = ()
        self.chat_limits = ChatLimits(limits.chat_rate, self.sessions)
        self._wrong_codes = lru_cache(_NETWORKS_REMEMBERED)(
            lambda network: TokenBucket(WRONG_CODES_A_MINUTE / 60, WRONG_CODES_A_MINUTE)
        )

    def limit_guessing(self, session: LobbySession, *, is_right: bool) -> None:
        """For a code that is a secret. The limit outlasts a connection, so a new one buys none."""
        wrong_codes = self._wrong_codes(network_of(session.identity.address))
        if wrong_codes.left < 1:
            raise ProblemError("lobby.too_many_guesses")
        if not is_right:
            wrong_codes.spend()

    async def member_named(self, name: str) -> Member:
        member = await self.database.read(members.named, name)
        if not member or member.id in self.sessions.deleted:
            raise ProblemError("club.no_member", name=quoted(name))
        return member

    async def member_asking(self, request: ReadingRequest[Any]) -> int:
        """For a device that is nobody's, an id that no row has."""
        if not is_device(request.session):
            return self.sessions[request.session].member.id
        member = await self.database.read(members.with_device, request.session)
        return member.id if member else 0

    def leave_room(self, session: LobbySession, *, cut_off: bool = False) -> None:
        if session.visitor and (room := self.rooms.visited_by(session.visitor)):
            if cut_off and not (session.ended or session.member.guest):
                room.cut_off(session.visitor, comes_back=session.identity.in_browser)
            else:
                room.leave(session.visitor, cut_off=cut_off)

    def status_of(self, member: int) -> PlayerStatus:
        """What somebody who is connected is doing."""
        visited = (
            each.state for each in self.rooms.known_to(member) if member in each.state.visitors
        )
        return next((room_views.status(room, member) for room in visited), PlayerStatus.HERE)

    def _view(self) -> LobbyView:
        """Its size and its cost are bounded, however many are here."""
        people = (
            Presence(each.name, each.points, self.status_of(each.id), each.provisional)
            for each in self.sessions.latest_members(MOST_PEOPLE_LISTED)
        )
        waiting = self.rooms.waiting()
        tables = (
            *_first_listed(waiting),
            *self.slow.tables,
            *_first_listed(r for r in self.rooms if r not in waiting),
        )
        return LobbyView(tuple(people), tables, self.sessions.member_count)


def _first_listed(rooms: Iterable[Room]) -> Iterable[RoomSummary]:
    summaries = filter(None, (room_views.summary(room.state) for room in rooms))
    return islice(summaries, MOST_TABLES_LISTED)
