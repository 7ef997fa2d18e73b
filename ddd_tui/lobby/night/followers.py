"""Those who follow a club night: its players, and projectors. Each is sent only what changes."""

from dataclasses import dataclass

from ddd_tui.bus.night_view import NightView, ProjectorView
from ddd_tui.lobby.feeds import Feed
from ddd_tui.lobby.night.state import NightState
from ddd_tui.lobby.sessions import Sessions
from ddd_tui.runtime.streams import Stream


@dataclass
class _Follower:
    session: str
    stream: Stream[NightView]
    sent: NightView | None = None


class NightFollowers:
    def __init__(self, state: NightState, sessions: Sessions) -> None:
        self.projectors = Feed[ProjectorView](state.projector_view)
        self._state, self._sessions = state, sessions
        self._followers: list[_Follower] = []

    def add(self, session: str) -> Stream[NightView]:
        self._followers.append(follower := _Follower(session, Stream(backlog=1)))
        self._send(follower)
        return follower.stream

    def publish(self) -> None:
        self._followers = [each for each in self._followers if not each.stream.closed]
        for follower in self._followers:
            self._send(follower)
        self.projectors.note_change()

    def close(self) -> None:
        for follower in self._followers:
            follower.stream.close()
        self.projectors.close()

    def _send(self, follower: _Follower) -> None:
        if not (session := self._sessions.by_id.get(follower.session)):
            follower.stream.close()
        elif (view := self._state.view_for(follower.session, session.member.id)) != follower.sent:
            follower.sent = view
            follower.stream.put(view)
