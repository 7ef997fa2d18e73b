"""Through which connection each of a night's players takes part, and since when they are free."""

from collections.abc import Callable
from dataclasses import dataclass

from ddd_tui.lobby.sessions import LobbySession, Sessions
from ddd_tui.lobby.turn_clock import DESERTED_GRACES


@dataclass
class _Attending:
    session: str | None
    free_since: float
    has_played: bool = False
    """Whether they are free because a game has just ended."""
    gone_since: float | None = None


class Attendance:
    """Of those who have not paused, by member. None of it is stored."""

    def __init__(self, sessions: Sessions, grace_seconds: float, now: Callable[[], float]) -> None:
        self._sessions, self._now = sessions, now
        self._grace_seconds = grace_seconds
        self._members: dict[int, _Attending] = {}

    def __contains__(self, member: int | None) -> bool:
        return member in self._members

    def expect(self, member: int) -> None:
        """After a restart: they have as long to come back as a table has."""
        later = self._now() + (DESERTED_GRACES - 1) * self._grace_seconds
        self._members[member] = _Attending(None, self._now(), gone_since=later)

    def attend(self, member: int, session: str) -> None:
        attending = self._members.setdefault(member, _Attending(session, self._now()))
        attending.session, attending.gone_since = session, None

    def pause(self, member: int) -> None:
        self._members.pop(member, None)

    def clear(self) -> None:
        self._members.clear()

    def session_id(self, member: int) -> str | None:
        """`None` if they have paused, or that connection has gone."""
        id_ = self._members[member].session if member in self._members else None
        session = self._sessions.by_id.get(id_ or "")
        return id_ if session and not session.ended and session.member.id == member else None

    def session(self, member: int) -> LobbySession | None:
        return self._sessions.by_id.get(self.session_id(member) or "")

    def note_playing(self, member: int) -> None:
        if attending := self._members.get(member):
            attending.free_since, attending.has_played = self._now(), True

    def waited(self, member: int) -> tuple[float, bool]:
        """For how long they have been free, and whether that is since a game."""
        attending = self._members[member]
        return self._now() - attending.free_since, attending.has_played

    def overdue(self) -> list[int]:
        """Those whose connection has been gone for the time of grace."""
        now = self._now()
        for member, attending in self._members.items():
            if attending.gone_since is None and not self.session_id(member):
                attending.gone_since = now
        return [
            member
            for member, each in self._members.items()
            if each.gone_since is not None and now - each.gone_since >= self._grace_seconds
        ]
