"""What a front end remembers of its sessions, so that it can resume them in another lobby."""

from dataclasses import replace

from ddd_tui.bus import club_requests, requests
from ddd_tui.bus.lobby_view import SessionView
from ddd_tui.bus.room_view import ClosedView, RoomView
from ddd_tui.bus.transport import session_of


class SessionMemory:
    """Show it every answer and every item, with the message that asked for it."""

    def __init__(self) -> None:
        self.sessions: dict[str, requests.Resume] = {}

    def return_code(self, session: str) -> str | None:
        return self.sessions[session].return_code if session in self.sessions else None

    def forget(self, session: str) -> None:
        self.sessions.pop(session, None)

    def note(self, message: object, answer: object) -> None:
        if isinstance(message, requests.Connect) and isinstance(answer, requests.Welcome):
            who = message.identity, message.sponsor, answer.me.return_code
            self.sessions[message.session] = requests.Resume(message.session, *who, None, False)
        elif known := self.sessions.get(session_of(message) or ""):
            self.sessions[known.session] = _after(known, message, answer)


def _after(known: requests.Resume, message: object, answer: object) -> requests.Resume:
    visit = known.visit
    match message, answer:
        case requests.RoomTopic(_, id_), RoomView() as view if visit and visit.visit == id_:
            if isinstance(view.stage, ClosedView):
                return replace(known, visit=None)
            if visit.at_game != bool(view.update):
                return replace(known, visit=visit._replace(at_game=not visit.at_game))
        case requests.LeaveRoom(_, id_), _ if visit and visit.visit == id_:
            return replace(known, visit=None)
        case _, requests.RoomTicket(id_, me, code):
            visit = requests.ResumedVisit(id_, code, at_game=False)
            return replace(known, visit=visit, return_code=me.return_code)
        case _, SessionView() as me:
            return replace(known, return_code=me.return_code)
        case club_requests.JoinNight() | club_requests.PauseNight(), _:
            return replace(known, in_night=isinstance(message, club_requests.JoinNight))
    return known
