"""Everything that is true of a room at one moment."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from ddd_tui.bus.room_view import ChatMessage, RoomOptions
from ddd_tui.lobby.hosted_game import HostedGame
from ddd_tui.lobby.visitor import Visitor
from ddd_tui.lobby.waiting_room import WaitingRoom
from ddd_tui.runtime.timers import OneShotTimer
from ddd_tui.storage.server.games import StoredGame
from ddd_tui.storage.server.members import Member

_CHAT_KEPT = 20


class Waiting(NamedTuple):
    """People sit down for a game."""

    room: WaitingRoom


class Playing(NamedTuple):
    game: HostedGame


class Finished(NamedTuple):
    """The game still stands for those who look at it, while others wait for the next."""

    game: HostedGame
    next: WaitingRoom | None
    """`None` in a solo room, where a rematch waits for nobody."""


class Closed:
    """For good. The lobby has forgotten the room."""


Stage = Waiting | Playing | Finished | Closed


@dataclass
class RoomState:
    code: str
    options: RoomOptions
    stage: Stage = field(default_factory=Closed)
    visitors: dict[int, Visitor] = field(default_factory=dict)
    """By member."""
    expected: set[int] = field(default_factory=set)
    """Members who were cut off from the waiting room, and are led back when they connect."""
    chat: deque[ChatMessage] = field(default_factory=lambda: deque(maxlen=_CHAT_KEPT))
    watchers_chat: deque[ChatMessage] = field(default_factory=lambda: deque(maxlen=_CHAT_KEPT))
    """What watchers said during a competitive game. It could be advice, so no player sees it."""
    countdown: OneShotTimer = field(default_factory=OneShotTimer)
    """To the start of the next game."""

    @property
    def game(self) -> HostedGame | None:
        return self.stage.game if isinstance(self.stage, Playing | Finished) else None

    @property
    def waiting_room(self) -> WaitingRoom | None:
        match self.stage:
            case Waiting(room) | Finished(_, room):
                return room
        return None

    @property
    def players(self) -> set[int]:
        """The members who have a seat, here or away."""
        if waiting := self.waiting_room:
            return set(waiting.seats)
        if self.options.night and isinstance(self.stage, Finished):
            return self.game.stored.members.keys() & self.visitors.keys() if self.game else set()
        return set(self.game.stored.members) if self.game else set()

    @property
    def competitive(self) -> bool:
        """Whether a game is under way in which advice would be cheating."""
        return isinstance(self.stage, Playing) and self.stage.game.stored.competitive

    def add_chat(self, member: Member, text: str) -> None:
        last = max((chat[-1].number for chat in (self.chat, self.watchers_chat) if chat), default=0)
        chat = (
            self.watchers_chat if self.competitive and member.id not in self.players else self.chat
        )
        chat.append(ChatMessage(last + 1, member.name, text))

    def chat_for(self, member: int) -> tuple[ChatMessage, ...]:
        if member in self.players:
            return tuple(self.chat)
        return tuple(sorted((*self.chat, *self.watchers_chat)))

    @property
    def last_game(self) -> StoredGame | None:
        """The one being played, or else the one before."""
        if self.game:
            return self.game.stored
        return self.waiting_room.last if self.waiting_room else None

    @property
    def game_id(self) -> str | None:
        return self.last_game.id if self.last_game else None
