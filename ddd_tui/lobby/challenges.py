"""Challenges by name. Each is a private waiting room, with a seat kept for the one challenged."""

from functools import lru_cache
from time import monotonic

from ddd_tui.bus.lobby_view import Challenger
from ddd_tui.bus.problems import Problem, ProblemError, ProblemKind
from ddd_tui.lobby.context import LobbyContext
from ddd_tui.lobby.events import Began, RoomClosed
from ddd_tui.lobby.kinds import ChallengeWait
from ddd_tui.lobby.room import Room
from ddd_tui.lobby.room_directory import RoomDirectory
from ddd_tui.runtime.rate_limit import TokenBucket
from ddd_tui.storage.server.members import Member

AGAIN_MINUTES = 5
"""After one that was declined or not answered, the same challenger waits this long."""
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
        context.events.on(Began, self._note_accepted)
        context.events.on(RoomClosed, self._note_closed)

    def make(self, challenger: Member, challenged: Member, *, rated: bool, target: int) -> Room:
        """The challenger must enter the room at once."""
        now, name = monotonic(), challenged.name
        self._not_before = {pair: due for pair, due in self._not_before.items() if due > now}
        if challenged.id in self._open:
            room, sender = self._open[challenged.id]
            if sender.id == challenger.id:  # and its terms stand, since they may have been read
                return room
            raise ProblemError("challenge.busy", name=name)
        too_soon = (challenger.id, challenged.id) in self._not_before
        if too_soon or not self._patience(challenged.id).spend():
            raise ProblemError("challenge.too_soon", name=name, count=AGAIN_MINUTES)
        room = self._rooms.open_waiting(ChallengeWait(challenged, rated, target))
        self._open[challenged.id] = room, challenger
        self._tell(challenged.id)
        return room

    def challenger_of(self, member: Member) -> Challenger | None:
        if member.id not in self._open:
            return None
        room, challenger = self._open[member.id]
        rated = room.state.options.rated and not (challenger.guest or member.guest)
        waiting = room.state.waiting_room
        return Challenger(challenger.name, rated, waiting.config.target if waiting else 1)

    def room_for(self, member: int) -> Room:
        """Raises `ProblemError` if no challenge waits for them any more."""
        if member not in self._open:
            raise ProblemError("challenge.lapsed")
        return self._open[member][0]

    def decline(self, member: Member) -> None:
        if member.id in self._open:
            declined = Problem("challenge.declined", {"name": member.name}, ProblemKind.TURNED_DOWN)
            self._open[member.id][0].close(declined)

    def call_off_for(self, member: int) -> None:
        """The one that they are to answer, and any that they have sent."""
        for challenged, (room, challenger) in list(self._open.items()):
            if member in (challenged, challenger.id):
                room.close(Problem("challenge.lapsed"))

    def _note_accepted(self, event: Began) -> None:
        if pair := self._settle(event.game.code):
            self._patience(pair[1]).refund()

    def _note_closed(self, event: RoomClosed) -> None:
        """Unless its sender has withdrawn it, it was turned down."""
        pair = self._settle(event.code)
        if pair and event.reason and event.reason.kind is ProblemKind.TURNED_DOWN:
            self._not_before[pair] = monotonic() + 60 * AGAIN_MINUTES

    def _settle(self, code: str) -> tuple[int, int] | None:
        """Gives the challenger and the challenged, if this was a challenge's room."""
        for member, (room, challenger) in self._open.items():
            if room.state.code == code:
                del self._open[member]
                self._tell(member)
                return challenger.id, member
        return None

    def _tell(self, member: int) -> None:
        for session in self._context.sessions.of(member):
            session.challenger = self.challenger_of(session.member)
            session.publish()
