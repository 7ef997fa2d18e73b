"""Who is connected."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from time import monotonic, time

from ddd_tui.bus.capacity import refusal_of_one_more
from ddd_tui.bus.identity import Identity
from ddd_tui.bus.lobby_view import Agenda, Announcement, Challenger, SessionView
from ddd_tui.bus.problems import Problem, ProblemError
from ddd_tui.config.limits import Limits
from ddd_tui.lobby.visitor import Visitor
from ddd_tui.runtime.addresses import network_of
from ddd_tui.runtime.streams import Broadcast
from ddd_tui.storage.server.members import Member
from ddd_tui.text.lineup import is_stand_in

_PLACE_SECONDS = 600


@dataclass
class LobbySession:
    """The lobby's side of one connection."""

    identity: Identity
    member: Member
    return_code: str | None
    sponsor: str | None = None
    """On a private server: who lets it in, and so any device that it links."""
    visitor: Visitor | None = None
    """Its latest visit to a room, which may have ended."""
    ended: Problem | None = None
    announcement: Announcement | None = None
    challenger: Challenger | None = None
    devices_linked: int = 0
    agenda: Agenda = Agenda()  # noqa: RUF009 - immutable
    slow_changes: int = 0
    blocked: frozenset[int] = frozenset()
    has_news: bool = False
    """Whether it has been told the news, so that what happens while it lasts is none."""
    since: float = field(default_factory=monotonic)
    views: Broadcast[SessionView] = field(default_factory=Broadcast)

    @property
    def view(self) -> SessionView:
        me = self.member
        nameless = self.identity.in_browser and is_stand_in(me.name)
        return SessionView(
            me.name,
            me.points,
            self.return_code,
            self.ended,
            me.provisional,
            nameless,
            self.announcement,
            self.challenger,
            self.devices_linked,
            self.agenda,
            self.slow_changes,
            self.blocked,
        )

    def end(self, why: Problem) -> None:
        """Tell the client to hang up. From now on it can only disconnect."""
        self.ended = why
        self.publish()

    def announce(self, words: Problem) -> None:
        """To this connection alone."""
        self.announcement = _after(self.announcement, words)
        self.publish()

    def publish(self) -> None:
        self.views.publish(self.view)


class Sessions:
    """Every session by its id. Iterating gives them in the order in which they came."""

    def __init__(self) -> None:
        self.by_id: dict[str, LobbySession] = {}
        self.announcement: Announcement | None = None
        """The latest."""
        self.deleted: set[int] = set()
        """Members whose deletion has begun. A session of theirs can only disconnect."""
        self._by_member: dict[int, list[LobbySession]] = {}
        self._by_network = Counter[str]()
        self._places: dict[int, tuple[float, str]] = {}

    def __iter__(self) -> Iterator[LobbySession]:
        return iter(self.by_id.values())

    def __getitem__(self, session: str) -> LobbySession:
        """Raises `ProblemError` for one that is unknown, or that the host has ended."""
        if session not in self.by_id:
            raise ProblemError("lobby.no_session")
        if why := self.by_id[session].ended:
            raise ProblemError.of(why)
        if self.by_id[session].member.id in self.deleted:
            raise ProblemError("member.deleted")
        return self.by_id[session]

    def of(self, member: int) -> list[LobbySession]:
        return list(self._by_member.get(member, ()))

    @property
    def member_count(self) -> int:
        return len(self._by_member)

    def latest_members(self, count: int) -> list[Member]:
        """Those who have come last, in the order in which they came."""
        latest = islice(reversed(self._by_member.values()), count)
        return [own[0].member for own in latest][::-1]

    def add(self, id_: str, session: LobbySession) -> None:
        self.remove(id_)
        self.by_id[id_] = session
        self._by_member.setdefault(session.member.id, []).append(session)
        self._by_network[network_of(session.identity.address)] += 1

    def remove(self, id_: str) -> LobbySession | None:
        if session := self.by_id.pop(id_, None):
            self._unlist(session)
            self._by_network[network := network_of(session.identity.address)] -= 1
            if not self._by_network[network]:
                del self._by_network[network]
        return session

    def reassign(self, session: LobbySession, member: Member) -> None:
        """Make it another member's."""
        is_listed = self._unlist(session)
        session.member = member
        if is_listed:
            self._by_member.setdefault(member.id, []).append(session)
        session.publish()

    def keep_place(self, member: int, address: str) -> None:
        """Remember for a while which page somebody was cut off from."""
        self._places = {who: kept for who, kept in self._places.items() if kept[0] > monotonic()}
        if address:
            self._places[member] = (monotonic() + _PLACE_SECONDS, address)

    def take_place(self, member: int) -> str:
        until, address = self._places.pop(member, (0, ""))
        return address if until > monotonic() else ""

    def check_room_for(self, address: str, limits: Limits) -> None:
        """Each front end counts its own connections. This counts those of all together."""
        here = self._by_network[network_of(address)]
        if refusal := refusal_of_one_more(limits, len(self.by_id), here):
            raise ProblemError.of(refusal)

    def _unlist(self, session: LobbySession) -> bool:
        own = self._by_member.pop(session.member.id, [])
        if others := [each for each in own if each is not session]:
            self._by_member[session.member.id] = others
        return len(others) < len(own)

    def announce(self, words: Problem) -> None:
        self.announcement = _after(self.announcement, words)
        for session in self:
            session.announcement = self.announcement
            session.publish()

    def announce_to(self, members: Iterable[int], words: Problem, code: str = "") -> None:
        """To those of them who are on, and not at the game with this code."""
        for member in members:
            for session in self.of(member):
                if not (session.visitor and session.visitor.is_in(code)):
                    session.announce(words)

    def update(self, member: Member) -> None:
        """Tell all of a member's connections of a new name or rating."""
        for session in self.of(member.id):
            session.member = member
            if session.visitor:
                session.visitor.member = member
            session.publish()


def _after(last: Announcement | None, words: Problem) -> Announcement:
    # The number is a time, so that it goes on rising after a restart.
    return Announcement(max(last.number + 1 if last else 0, int(time())), words)
