"""The limits on chat. The rate's outlasts a connection, so connecting again buys no more lines."""

from typing import NamedTuple

from ddd_tui.bus.problems import ProblemError
from ddd_tui.bus.room_view import LONGEST_CHAT
from ddd_tui.engine.notation import printable
from ddd_tui.lobby.sessions import LobbySession, Sessions
from ddd_tui.runtime.addresses import network_of
from ddd_tui.runtime.rate_limit import TokenBucket

BURST = 5


def chat_line(typed: str) -> str:
    """As others are shown it. One that is too long is refused, since cutting it could mislead."""
    if len(text := printable(typed)) > LONGEST_CHAT:
        raise ProblemError("chat.too_long", length=len(text), most=LONGEST_CHAT)
    return text


class _Talker(NamedTuple):
    network: str
    bucket: TokenBucket


class ChatLimits:
    """One bucket a member, so that a club behind one address does not share one.

    A guest comes back as a new member, and so does a new key. So a member who has no bucket goes
    on with that of somebody who has just left from the same address.
    """

    def __init__(self, lines_a_minute: int, sessions: Sessions) -> None:
        self._rate = lines_a_minute / 60
        self._sessions = sessions
        self._talkers: dict[int, _Talker] = {}

    def spend(self, session: LobbySession) -> bool:
        """Whether this session may say a line now."""
        talkers = {id_: each for id_, each in self._talkers.items() if each.bucket.left < BURST}
        member, network = session.member.id, network_of(session.identity.address)
        if member not in talkers:
            left_behind = (
                each.bucket
                for id_, each in talkers.items()
                if each.network == network and not self._sessions.of(id_)
            )
            talkers[member] = _Talker(network, next(left_behind, TokenBucket(self._rate, BURST)))
        self._talkers = talkers
        return talkers[member].bucket.spend()
