"""Challenges by name. Each is a private waiting room, with a seat kept for the one challenged."""

from functools import lru_cache
from time import monotonic

from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.bus.room_view import RoomOptions
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.room import Room
from ddd_tui.lobby.room_directory import RoomDirectory
from ddd_tui.lobby.sessions import LobbySession
from ddd_tui.lobby.waiting_room import WaitingRoom
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.storage.server.members import Member
from ddd_tui.text import Translator
from ddd_tui.text.lineup import simple_config

AGAIN_MINUTES = 5
"""After one that was not accepted, the same challenger waits this long."""
MOST_UNACCEPTED = 3
"""Nobody gets more than this many in that time, since a new name is easy to come by."""
_REMEMBERED = 4096


class Challenges:
    """A member has at most one to answer. Their sessions are told whose it is."""

    def __init__(self, context: LobbyContext, rooms: RoomDirectory) -> None:
        self._context, self._rooms = context, rooms
        self._open: dict[int, tuple[Room, Member]] = {}
        """The room and the challenger, by the member who is challenged."""
        self._not_before: dict[tuple[int, int], float] = {}
        self._patience = lru_cache(_REMEMBERED)(
            lambda member: TokenBucket(MOST_UNACCEPTED / 60 / AGAIN_MINUTES, MOST_UNACCEPTED)
        )

    def make(self, challenger: Member, challenged: Member) -> Room:
        """The challenger must enter the room at once."""
        now, name = monotonic(), challenged.name
        self._not_before = {pair: due for pair, due in self._not_before.items() if due > now}
        if challenged.id in self._open:
            raise ProblemError("challenge.busy", name=name)
        too_soon = (challenger.id, challenged.id) in self._not_before
        if too_soon or not self._patience(challenged.id).spend():
            raise ProblemError("challenge.too_soon", name=name, count=AGAIN_MINUTES)
        self._not_before[challenger.id, challenged.id] = now + 60 * AGAIN_MINUTES
        options = RoomOptions(private=True, rated=True, matched=True)
        waiting = WaitingRoom(simple_config(Translator()), options, challenged=challenged)
        room = self._rooms.open_waiting(waiting)
        lapsed = Problem("challenge.unanswered", {"name": name})
        room.state.countdown.set(self._context.limits.challenge_seconds, lambda: room.close(lapsed))
        room.on_settled = lambda: self._settle(room)
        self._open[challenged.id] = room, challenger
        self._tell(challenged.id, challenger.name)
        return room

    def challenger_of(self, member: int) -> str | None:
        return self._open[member][1].name if member in self._open else None

    def room_for(self, member: int) -> Room:
        """Raises `ProblemError` if no challenge waits for them any more."""
        if member not in self._open:
            raise ProblemError("challenge.lapsed")
        return self._open[member][0]

    def decline(self, member: Member) -> None:
        if member.id in self._open:
            self._open[member.id][0].close(Problem("challenge.declined", {"name": member.name}))

    def note_stored(self, before: Member, session: LobbySession) -> None:
        """A browser that had not played has another id now."""
        if before.id in self._open and (entry := self._open.pop(before.id)):
            self._open[session.member.id] = entry
            if waiting := entry[0].state.waiting_room:
                waiting.challenged = session.member

    def _settle(self, room: Room) -> None:
        """The room has closed, or its game has begun."""
        for member, (its_room, challenger) in list(self._open.items()):
            if its_room is room:
                del self._open[member]
                self._tell(member, None)
                if room.state.game:
                    self._not_before.pop((challenger.id, member), None)
                    self._patience(member).refund()

    def _tell(self, member: int, challenger: str | None) -> None:
        for session in self._context.sessions.of(member):
            session.challenger = challenger
            session.publish()
